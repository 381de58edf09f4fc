"""Games in which any face-up card moves with all that lies on it, and there is no waste."""

from functools import cache

from games.engine import DRAW, Move, Position, Variant
from games.engine.notation import COLUMN, FOUNDATION

from ..answers import Solution, Verdict
from ..table import BorrowedTable
from .board import UP
from .effort import Effort
from .moves import DEALT, LOST
from .rules import covers, is_one_way


def fits(variant: Variant, position: Position) -> bool:
    return covers(variant)


def solve(variant: Variant, position: Position, *, budget: float, prune: bool = True) -> Solution:
    with BorrowedTable() as table:
        effort = Effort(variant, position, table, budget, prune)
        return _solution(effort, effort.decide(), proven=False)


def shortest(variant: Variant, position: Position, *, budget: float, prune: bool = True) -> Solution | None:
    """None where a card has a choice of places: there are then too many lines to rule out."""
    if not is_one_way(variant):
        return None
    with BorrowedTable() as table:
        effort = Effort(variant, position, table, budget, prune)
        outcome, proven = effort.decide(), False
        if outcome >= 0:
            outcome, proven = effort.minimise(outcome)
        return _solution(effort, outcome, proven=proven)


def _solution(effort: Effort, outcome: int, *, proven: bool) -> Solution:
    if outcome >= 0:
        line = tuple(map(_move, effort.space.line[:outcome].tolist()))
        return Solution(Verdict.WINNABLE, line, proven, effort.nodes, effort.seconds)
    verdict = Verdict.UNWINNABLE if outcome == LOST else Verdict.UNKNOWN
    return Solution(verdict, None, False, effort.nodes, effort.seconds)


@cache
def _move(step: int) -> Move:
    if step == DEALT:
        return DRAW
    source, target, size = step >> 12, step >> 6 & 63, step & 63
    return Move(COLUMN, source, FOUNDATION) if target == UP else Move(COLUMN, source, COLUMN, target, size)
