"""The moves that a variant has at all, whatever the position."""

from functools import cache
from typing import TypeAlias

from . import refusals
from .errors import IllegalMoveError
from .moves import sources
from .notation import CELL, COLUMN, FOUNDATION, STOCK, Move
from .variants import Variant

Fields: TypeAlias = tuple[str, int, str, int, int]
"""A move as a plain tuple, which unpacks in half the time."""


class Repertoire(dict[Move, Fields]):
    """Looking up a move that no position allows raises IllegalMoveError. Each of the rest is checked only once."""

    def __init__(self, variant: Variant) -> None:
        self.variant = variant

    def __missing__(self, move: Move) -> Fields:
        if refusal := _never(self.variant, move):
            raise IllegalMoveError(refusal)
        fields = move[:]
        # Counts come from players, who could fill the memory with ones that no pile can have.
        if move.size <= len(self.variant.pack.cards):
            self[move] = fields
        return fields


repertoire = cache(Repertoire)


def _never(variant: Variant, move: Move) -> str | None:
    source, index, target, to, size = move
    if source == STOCK:
        return None
    if (source, index) not in sources(variant):
        return refusals.no_source(variant, source, index)
    if target == COLUMN:
        if to >= len(variant.columns):
            return refusals.no_pile(variant, COLUMN, to)
        return "Cards must move to another column" if (source, index) == (target, to) else None
    if source == FOUNDATION:
        return "A card from a foundation goes only to a column"
    if target == CELL:
        if to >= variant.cells:
            return refusals.no_pile(variant, CELL, to)
        return "A cell holds one card" if size > 1 else None
    if variant.runs_leave:
        return "Cards are not sent up one by one here: a complete run of one suit leaves by itself"
    return "Cards go to a foundation one at a time" if size > 1 else None
