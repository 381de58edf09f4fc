"""The family that fits every declaration: an exact best-first search and a beam take turns, with ever more room."""

from games.engine import Position, Variant

from ..answers import Solution, Verdict
from ..family import Budget, Family
from . import beam, best_first
from .weights import weights_for

_FIRST_NODES, _FIRST_WIDTH, _GROWTH = 1000, 40, 3
_MOVE_WEIGHTS = (8, 24, 2)
"""What a move costs in the best-first search. It differs by turn, so that a restart looks somewhere new."""


def solve(variant: Variant, position: Position, budget: Budget, *, prune: bool = True) -> Solution:
    """Each search grows until it meets the memory bound. With `prune` off, the exact one runs alone, on every move."""
    weights, found = weights_for(variant), budget.not_won()
    most_nodes, widest = best_first.most_nodes(), beam.widest() * prune
    nodes = width = turn = 0
    while found.verdict is Verdict.UNKNOWN and budget.left > 0 and (nodes < most_nodes or width < widest):
        if nodes < most_nodes:
            nodes = min(max(nodes * _GROWTH, _FIRST_NODES), most_nodes)
            order = weights._replace(move=_MOVE_WEIGHTS[turn % len(_MOVE_WEIGHTS)])
            found = best_first.run(variant, position, budget, order, nodes=nodes, prune=prune)
        if found.verdict is Verdict.UNKNOWN and budget.left > 0 and width < widest:
            width = min(max(width * _GROWTH, _FIRST_WIDTH), widest)
            found = beam.run(variant, position, budget, weights, width=width)
        turn += 1
    return found


FAMILY = Family(lambda variant, position: True, solve)
