"""The way into the solver. It picks the family of searches that fits, and has the engine replay every winning line."""

from functools import cache
from importlib import import_module

from games.engine import Position, Variant, replay

from .answers import Solution
from .family import Budget, Family

# The most specialised first. Each is imported only when those before it do not fit, which shortens start-up.
FAMILIES = ("open_columns", "waste", "freecell", "general")


class UnsoundLineError(RuntimeError):
    """A kernel reported a line that does not win: a fault in the solver, whatever the input."""


def solve(variant: Variant, position: Position, *, budget: float) -> Solution:
    """Decide a position, with every card known, in at most `budget` seconds of this thread's CPU time."""
    return replayed(variant, position, family_for(variant, position).solve(variant, position, Budget(budget)))


def shortest(variant: Variant, position: Position, *, budget: float) -> Solution | None:
    """Like `solve`, with `par_proven` set if the budget was enough to prove the line minimal.

    None, at no cost, if no kernel can prove a minimum under these rules.
    """
    solution = family_for(variant, position).shortest(variant, position, Budget(budget))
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
def _family(name: str) -> Family:
    return import_module(f".{name}", __package__).FAMILY


def family_for(variant: Variant, position: Position) -> Family:
    return next(family for family in map(_family, FAMILIES) if family.fits(variant, position))
