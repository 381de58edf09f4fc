"""The solver's entry points, each loaded on first use: Numba takes a second to import, and only workers search."""

lazy from games.solver.difficulty import rate
lazy from games.solver.par import shorten
lazy from games.solver.review import review
lazy from games.solver.search import solve

__all__ = ["rate", "review", "shorten", "solve"]
