"""The family that fits every declaration: an exact best-first search and a beam take turns, with ever more room."""

from itertools import count

from games.engine import Position, Variant

from ..answers import Solution, Verdict
from . import beam, best_first
from .weights import for_quick_wins, for_short_lines

_FIRST_NODES, _FIRST_WIDTH, _GROWTH = 1000, 40, 3


def fits(variant: Variant, position: Position) -> bool:
    return True


def solve(variant: Variant, position: Position, *, budget: float, prune: bool = True) -> Solution:
    """With `prune` off, the exact search runs alone, on every legal move."""
    nodes, seconds = 0, 0.0
    orders = for_quick_wins(variant)
    for turn in count():
        room, width = min(_FIRST_NODES * _GROWTH**turn, best_first.most_nodes()), _FIRST_WIDTH * _GROWTH**turn
        weights = orders[turn % len(orders)]
        found = best_first.run(variant, position, weights, nodes=room, budget=budget - seconds, prune=prune)
        nodes, seconds = nodes + found.nodes, seconds + found.seconds
        if found.verdict is Verdict.UNKNOWN and prune and seconds < budget:
            width = min(width, beam.widest())
            found = beam.run(variant, position, for_short_lines(variant), width=width, budget=budget - seconds)
            nodes, seconds = nodes + found.nodes, seconds + found.seconds
        if found.verdict is not Verdict.UNKNOWN or seconds >= budget or room == best_first.most_nodes():
            break
    return Solution(found.verdict, found.line, nodes=nodes, seconds=seconds)
