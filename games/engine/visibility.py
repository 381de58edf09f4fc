"""What a player may see of a position, and what a game has shown so far."""

from typing import TypedDict

from .cards import Card
from .position import Position
from .variants import Variant

type Unseen = tuple[int, ...]
"""How many cards were never shown: in each column, then in the stock.

Counts are enough, because each pile shows its cards in a fixed order.
"""


class VisibleColumn(TypedDict):
    hidden: int
    cards: list[Card]


class VisiblePosition(TypedDict):
    columns: list[VisibleColumn]
    foundations: list[Card | None]
    stock: int
    waste: list[Card]
    cells: list[Card | None]


def visible(variant: Variant, position: Position) -> VisiblePosition:
    """What a client may be sent. Nothing else turns a position into an answer, so hidden cards cannot leak."""
    return {
        "columns": [
            {"hidden": hidden, "cards": list(column[hidden:])}
            for column, hidden in zip(position.columns, position.hidden, strict=True)
        ],
        "foundations": variant.pack.tops(position.foundations),
        "stock": len(position.stock),
        "waste": list(position.waste),
        "cells": list(position.cells),
    }


def still_unseen(position: Position, before: Unseen | None = None) -> Unseen:
    """The cards that were unseen `before` and that this position does not show either."""
    now = (*position.hidden, len(position.stock))
    return now if before is None else tuple(map(min, now, before, strict=True))
