"""Clubs: groups with deals of their own, on their own clock, that only members can see."""
