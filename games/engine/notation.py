"""Moves and their text: `<from>-<to>[:count]`, or `draw`."""

import re
from functools import lru_cache
from typing import NamedTuple

from .errors import MalformedError

COLUMN, WASTE, CELL, FOUNDATION, STOCK = "t", "w", "c", "f", "s"

MOST_COLUMNS, MOST_CELLS, MOST_FOUNDATIONS = 10, 4, 8
"""As many piles as a move can name."""

_MOVE = re.compile(r"(t10|t[1-9]|c[1-4]|f[1-8]|w)-(t10|t[1-9]|c[1-4]|f)(?::([1-9][0-9]{0,2}))?")


class Move(NamedTuple):
    """Indexes run from 0, and are 0 for the waste and for a foundation that is the target."""

    source: str
    source_index: int
    target: str
    target_index: int = 0
    size: int = 1

    def __str__(self) -> str:
        return move_text(self)


DRAW = Move(STOCK, 0, STOCK)


@lru_cache(maxsize=8192)
def move_text(move: Move) -> str:
    if move == DRAW:
        return "draw"
    source = WASTE if move.source == WASTE else f"{move.source}{move.source_index + 1}"
    target = FOUNDATION if move.target == FOUNDATION else f"{move.target}{move.target_index + 1}"
    return f"{source}-{target}" if move.size == 1 else f"{source}-{target}:{move.size}"


@lru_cache(maxsize=8192)
def parse_move(text: str) -> Move:
    if text == "draw":
        return DRAW
    found = _MOVE.fullmatch(text)
    if not found:
        raise MalformedError(f"{text[:24]!r} is not a move. Moves look like t3-t5:4, t7-f, w-t2, t1-c2 or draw")
    source, target, size = found.groups()
    return Move(source[0], int(source[1:] or 1) - 1, target[0], int(target[1:] or 1) - 1, int(size or 1))
