"""Boards, standings, streaks and ratings. `ranking` and `ratings` write; the rest mostly read."""
