"""The solver's entry points, each loaded on first use: Numba takes a second to import, and only workers search."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from games.solver.difficulty import rate
    from games.solver.par import shorten
    from games.solver.review import review
    from games.solver.search import solve

__all__ = ["rate", "review", "shorten", "solve"]
_MODULES = {"rate": "difficulty", "review": "review", "shorten": "par", "solve": "search"}


def __getattr__(name: str) -> Any:
    if name not in _MODULES:
        raise AttributeError(name)
    return getattr(import_module(f"games.solver.{_MODULES[name]}"), name)
