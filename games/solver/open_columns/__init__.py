"""Games in which any face-up card moves with all that lies on it, and there is no waste."""

from functools import cache

from games.engine import DRAW, Move, Position, Variant
from games.engine.notation import COLUMN, FOUNDATION

from ..answers import Solution
from ..family import Budget, Family
from ..hash_table import BorrowedHashTable
from .board import TO_FOUNDATION
from .moves import DEALT, LOST
from .rules import handles, is_one_way
from .scheduler import Scheduler


def solve(variant: Variant, position: Position, budget: Budget, *, prune: bool = True) -> Solution:
    with BorrowedHashTable() as visited:
        scheduler = Scheduler(variant, position, visited, budget, prune)
        return _solution(scheduler, scheduler.decide())


def shortest(variant: Variant, position: Position, budget: Budget) -> Solution | None:
    """None where a card has a choice of places: there are then too many lines to rule out."""
    if not is_one_way(variant):
        return None
    with BorrowedHashTable() as visited:
        scheduler = Scheduler(variant, position, visited, budget, prune=True)
        outcome = scheduler.decide()
        return _solution(scheduler, *scheduler.minimise(outcome)) if outcome >= 0 else _solution(scheduler, outcome)


FAMILY = Family(lambda variant, position: handles(variant), solve, shortest)


def _solution(scheduler: Scheduler, outcome: int, is_shortest: bool = False) -> Solution:
    if outcome < 0:
        return scheduler.budget.not_won(proven=outcome == LOST)
    return scheduler.budget.won(map(_move, scheduler.space.line[:outcome].tolist()), shortest=is_shortest)


@cache
def _move(step: int) -> Move:
    if step == DEALT:
        return DRAW
    source, target, size = step >> 12, step >> 6 & 63, step & 63
    return Move(COLUMN, source, FOUNDATION) if target == TO_FOUNDATION else Move(COLUMN, source, COLUMN, target, size)
