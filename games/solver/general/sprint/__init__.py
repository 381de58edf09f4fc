"""Short best-first searches for games like FreeCell, on sets of cards. They find wins, and never prove a loss."""

import threading
from typing import Any

import numpy as np

from games.engine import Position, Variant
from games.engine.cards import STANDARD
from games.engine.variants import Build, Gap, Lift

from ...answers import Solution, Verdict
from ...table import BorrowedTable
from ..board import NOTATION
from ..frontier import ENTRY, per_thread
from .attempts import ATTEMPTS, MOST_NODES, as_records
from .moves import MOST_CHILDREN
from .position import ANCHOR, GROUND, NODE
from .search import find_win

_ATTEMPTS = as_records(ATTEMPTS)
_ENTRIES_EACH = 10


class _Space(threading.local):
    def __init__(self) -> None:
        self.line = np.empty(MOST_NODES + GROUND, np.int64)
        self.arrays = (
            np.zeros(MOST_NODES + 2, NODE),
            np.zeros(GROUND + 1, ANCHOR),
            np.empty(MOST_NODES * _ENTRIES_EACH + MOST_CHILDREN, ENTRY),
            np.empty(MOST_NODES + 1, np.int32),
            per_thread.scratch.queue,
        )


_space = _Space()


def fits(variant: Variant, position: Position) -> bool:
    return (
        variant.cells > 0
        and (variant.pack, variant.build, variant.lift, variant.gap) == (STANDARD, Build.ALTERNATE, Lift.RUN, Gap.ANY)
        and not (variant.runs_leave or position.stock or position.waste or any(position.hidden))
    )


def run(position: Position, *, budget: float, attempts: Any = _ATTEMPTS) -> Solution:
    piles = "|".join([*map("".join, position.columns), *[card or "" for card in position.cells], ""]).encode()
    columns, cells, line = len(position.columns), len(position.cells), _space.line
    with BorrowedTable() as table:
        length, nodes, seconds = find_win(piles, columns, cells, attempts, budget, table, line, *_space.arrays)
    if length < 0:
        return Solution(Verdict.UNKNOWN, None, False, nodes, seconds)
    return Solution(Verdict.WINNABLE, tuple(map(NOTATION.__getitem__, line[:length].tolist())), False, nodes, seconds)
