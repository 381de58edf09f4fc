"""Games with a waste, in which the face-up cards of a column are always a built run."""

from itertools import pairwise

from games.engine import Position, Variant

from ..answers import Solution, Verdict
from ..table import BorrowedTable
from .depth_first import LOST
from .effort import Effort
from .rules import MOST_IN_STOCK, covers


def fits(variant: Variant, position: Position) -> bool:
    return (
        covers(variant)
        and len(position.stock) + len(position.waste) <= MOST_IN_STOCK
        and all(
            card in variant.takes[base]
            for column, hidden in zip(position.columns, position.hidden, strict=True)
            for base, card in pairwise(column[hidden:])
        )
    )


def solve(variant: Variant, position: Position, *, budget: float, prune: bool = True) -> Solution:
    with BorrowedTable() as table:
        effort = Effort(variant, position, table, budget, prune)
        outcome = effort.decide()
    if outcome >= 0:
        return Solution(Verdict.WINNABLE, effort.line(outcome), False, effort.nodes, effort.seconds)
    verdict = Verdict.UNWINNABLE if outcome == LOST else Verdict.UNKNOWN
    return Solution(verdict, None, False, effort.nodes, effort.seconds)
