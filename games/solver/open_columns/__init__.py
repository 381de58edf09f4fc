"""Games in which any face-up card moves with all that lies on it, and there is no waste."""

import threading
from collections.abc import Callable
from functools import cache, lru_cache
from itertools import chain

import numpy as np

from games.engine import DRAW, Move, Position, Variant
from games.engine.notation import COLUMN, FOUNDATION

from ..answers import Solution, Verdict
from ..table import BorrowedTable
from .board import UP
from .depth_first import NO_LINE, find_line
from .minimal import find_shortest
from .moves import DEALT, MOVES
from .rules import TAKES, covers, is_one_way, numbers, tabulate

MOST_MOVES = 2000


class _Workspace(threading.local):
    """A variant's tables and a search's memory, made once for each thread."""

    def __init__(self, variant: Variant) -> None:
        self.rules = tabulate(variant)
        self.number = numbers(variant).__getitem__
        most_landings = max(int(cards).bit_count() for cards in self.rules[TAKES : TAKES + 64])
        self.rows = np.zeros((MOST_MOVES + 1, MOVES + len(variant.columns) * (most_landings + 1) + 1), np.int64)
        self.line = np.zeros(MOST_MOVES, np.int64)


_workspace = lru_cache(maxsize=16)(_Workspace)


def fits(variant: Variant, position: Position) -> bool:
    return covers(variant)


def solve(variant: Variant, position: Position, *, budget: float, prune: bool = True) -> Solution:
    return _run(find_line, variant, position, budget, prune)


def shortest(variant: Variant, position: Position, *, budget: float, prune: bool = True) -> Solution | None:
    """None where a card has a choice of places: there are then too many lines to rule out."""
    return _run(find_shortest, variant, position, budget, prune) if is_one_way(variant) else None


def _run(
    search: Callable[..., tuple[int, bool, int, float]],
    variant: Variant,
    position: Position,
    budget: float,
    prune: bool,
) -> Solution:
    space, columns = _workspace(variant), position.columns
    layout = bytes([*position.hidden, *map(len, columns), *map(space.number, chain(*columns, position.stock))])
    with BorrowedTable() as table:
        length, exhaustive, nodes, seconds = search(
            space.rules, layout, space.rows, space.line, table, float(budget), prune
        )
    if length == NO_LINE:
        return Solution(Verdict.UNWINNABLE if exhaustive else Verdict.UNKNOWN, None, False, nodes, seconds)
    return Solution(Verdict.WINNABLE, tuple(map(_move, space.line[:length].tolist())), exhaustive, nodes, seconds)


@cache
def _move(step: int) -> Move:
    if step == DEALT:
        return DRAW
    source, target, size = step >> 12, step >> 6 & 63, step & 63
    return Move(COLUMN, source, FOUNDATION) if target == UP else Move(COLUMN, source, COLUMN, target, size)
