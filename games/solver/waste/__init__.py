"""Games with a waste, in which the face-up cards of a column are always a built run."""

from itertools import pairwise

from games.engine import Position, Variant

from ..answers import Solution
from ..family import Budget, Family
from ..hash_table import BorrowedHashTable
from .depth_first import LOST
from .rules import MOST_IN_STOCK, handles
from .scheduler import Scheduler


def fits(variant: Variant, position: Position) -> bool:
    return (
        handles(variant)
        and len(position.stock) + len(position.waste) <= MOST_IN_STOCK
        and all(
            card in variant.takes[base]
            for column, hidden in zip(position.columns, position.hidden, strict=True)
            for base, card in pairwise(column[hidden:])
        )
    )


def solve(variant: Variant, position: Position, budget: Budget, *, prune: bool = True) -> Solution:
    with BorrowedHashTable() as visited:
        scheduler = Scheduler(variant, position, visited, budget, prune)
        outcome = scheduler.decide()
    return budget.won(scheduler.line(outcome)) if outcome >= 0 else budget.not_won(proven=outcome == LOST)


FAMILY = Family(fits, solve)
