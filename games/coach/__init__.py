"""Advice that uses only the cards a player has seen: hints, their reasons, and the judging of a game's moves.

There is no database here. `plans` and `review` import the blind solver, and with it Numba, so only workers load them.
"""
