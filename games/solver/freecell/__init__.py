"""Games like FreeCell. Short best-first searches find nearly every win, and a complete one proves most losses."""

import threading
from typing import Any

import numpy as np

from games.engine import Position, Variant
from games.engine.cards import STANDARD
from games.engine.variants import Build, Gap, Lift

from .. import general
from ..answers import Solution, Verdict
from ..family import Budget, Family
from ..general.board import decode_move
from ..general.frontier import ENTRY, per_thread
from ..hash_table import BorrowedHashTable, memory_bytes
from .attempts import ATTEMPTS, MOST_NODES
from .moves import MOST_CHILDREN
from .position import ANCHOR, GROUND, NODE
from .proof import is_lost
from .search import find_win

_ENTRIES_EACH, _TABLE_BYTES_EACH = 10, 64
_PROOF_SHARE = 0.5
"""The proof keeps no line, so time is left for the general family to find one."""


class _Space(threading.local):
    def __init__(self) -> None:
        self.line = np.empty(MOST_NODES + GROUND, np.int64)
        self.arrays = (
            np.zeros(MOST_NODES + 2, NODE),
            np.zeros(GROUND + 1, ANCHOR),
            np.empty(MOST_NODES * _ENTRIES_EACH + MOST_CHILDREN, ENTRY),
            np.empty(MOST_NODES + 1, np.int32),
            per_thread.queue,
        )


_space = _Space()


def fits(variant: Variant, position: Position) -> bool:
    return (
        variant.cells > 0
        and (variant.pack, variant.build, variant.lift, variant.gap) == (STANDARD, Build.ALTERNATE, Lift.RUN, Gap.ANY)
        and not (variant.runs_leave or variant.take_back or position.stock or position.waste or any(position.hidden))
    )


def solve(variant: Variant, position: Position, budget: Budget) -> Solution:
    found = try_attempts(position, budget)
    if found.verdict is Verdict.UNKNOWN and budget.left > 0:
        with budget.share(_PROOF_SHARE):
            found = try_proof(position, budget)
    return general.solve(variant, position, budget) if found.verdict is Verdict.UNKNOWN else found


def _encode(position: Position) -> tuple[bytes, int, int]:
    piles = [*map("".join, position.columns), *[card or "" for card in position.cells], ""]
    return "|".join(piles).encode(), len(position.columns), len(position.cells)


def try_proof(position: Position, budget: Budget) -> Solution:
    """Half of the memory bound is for the stack, and half for the hash table."""
    half = memory_bytes() // 2
    most_nodes = int(min(half // _TABLE_BYTES_EACH, budget.most_nodes - budget.nodes))
    memory = np.empty(half // NODE.itemsize, NODE), np.zeros(GROUND + 1, ANCHOR)
    with BorrowedHashTable() as visited:
        lost, nodes, seconds = is_lost(*_encode(position), most_nodes, budget.left, visited, *memory)
    budget.charge(nodes, seconds)
    return budget.not_won(proven=lost)


def try_attempts(position: Position, budget: Budget, attempts: Any = ATTEMPTS) -> Solution:
    line = _space.line
    with BorrowedHashTable() as visited:
        length, nodes, seconds = find_win(*_encode(position), attempts, budget.left, visited, line, *_space.arrays)
    budget.charge(nodes, seconds)
    return budget.won(map(decode_move, line[:length].tolist())) if length >= 0 else budget.not_won()


FAMILY = Family(fits, solve)
