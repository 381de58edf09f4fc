"""Challenges: one secret deal that whoever has the link plays once, at any time before a deadline."""
