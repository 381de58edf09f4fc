"""The family that fits every declaration: an exact best-first search and a beam take turns, with ever more room."""

from collections.abc import Callable, Iterator
from functools import partial

from games.engine import Position, Variant

from ..answers import Solution, Verdict
from . import beam, best_first, sprint
from .weights import weights_for

_FIRST_NODES, _FIRST_WIDTH, _GROWTH = 1000, 40, 3
_MOVE_WEIGHTS = (8, 24, 2)
"""How much the best-first search minds a long line. It differs by turn, so that a restart looks somewhere new."""


def fits(variant: Variant, position: Position) -> bool:
    return True


def solve(variant: Variant, position: Position, *, budget: float, prune: bool = True) -> Solution:
    """With `prune` off, the exact search runs alone, on every legal move."""
    found = Solution(Verdict.UNKNOWN)
    if prune and sprint.fits(variant, position):
        found = sprint.run(position, budget=float(budget))
    searches = _searches(variant, position, prune)
    while found.verdict is Verdict.UNKNOWN and found.seconds < budget and (search := next(searches, None)):
        more = search(budget=budget - found.seconds)
        found = Solution(more.verdict, more.line, False, found.nodes + more.nodes, found.seconds + more.seconds)
    return found


def _searches(variant: Variant, position: Position, prune: bool) -> Iterator[Callable[..., Solution]]:
    """Each kind grows until it meets the memory bound."""
    weights, turn = weights_for(variant), 0
    nodes = width = 0
    while nodes < best_first.most_nodes() or (prune and width < beam.widest()):
        if nodes < best_first.most_nodes():
            nodes = min(max(nodes * _GROWTH, _FIRST_NODES), best_first.most_nodes())
            order = weights._replace(move=_MOVE_WEIGHTS[turn % len(_MOVE_WEIGHTS)])
            yield partial(best_first.run, variant, position, order, nodes=nodes, prune=prune)
        if prune and width < beam.widest():
            width = min(max(width * _GROWTH, _FIRST_WIDTH), beam.widest())
            yield partial(beam.run, variant, position, weights, width=width)
        turn += 1
