"""The way into the solver: pick the family of kernels that fits, and trust no line until the engine has replayed it."""

from functools import cache
from importlib import import_module
from types import ModuleType

from games.engine import Position, Variant, replay

from .answers import Solution

# The most specialised first. Each is imported only when those before it do not fit, which shortens start-up.
FAMILIES = ("open_columns", "waste", "general")


class UnsoundLineError(RuntimeError):
    """A kernel reported a line that does not win: a fault in the solver, whatever the input."""


def solve(variant: Variant, position: Position, *, budget: float) -> Solution:
    """Decide a position, with every card known, in at most `budget` seconds of this thread's CPU time."""
    return replayed(variant, position, _family_for(variant, position).solve(variant, position, budget=budget))


def shortest(variant: Variant, position: Position, *, budget: float) -> Solution | None:
    """Like `solve`, with `par_proven` set if the budget was enough to prove the line minimal.

    None, at no cost, if no kernel can prove a minimum under these rules.
    """
    prove = getattr(_family_for(variant, position), "shortest", None)
    solution = prove(variant, position, budget=budget) if prove else None
    return replayed(variant, position, solution) if solution else None


def replayed(variant: Variant, position: Position, solution: Solution) -> Solution:
    """The same solution, once the engine agrees that its line wins."""
    if solution.line is not None:
        outcome = replay(variant, position, solution.line)
        if not outcome.won:
            reason = outcome.refusal or "cards are left"
            raise UnsoundLineError(f"The {variant.key} line stops after {outcome.played} moves: {reason}")
    return solution


@cache
def _family(name: str) -> ModuleType:
    return import_module(f".{name}", __package__)


def _family_for(variant: Variant, position: Position) -> ModuleType:
    return next(family for family in map(_family, FAMILIES) if family.fits(variant, position))
