"""What a player may see of a position, and what a game has shown so far."""

from typing import TypeAlias, TypedDict

from .cards import Card
from .moves import foundation_top
from .position import Position
from .variants import Variant

Unseen: TypeAlias = tuple[int, ...]
"""How many cards were never shown: in each column, then in the stock. Cards show in a fixed order, so counts do."""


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
    """The one way from a position to a client."""
    return {
        "columns": [
            {"hidden": hidden, "cards": list(column[hidden:])}
            for column, hidden in zip(position.columns, position.hidden, strict=True)
        ],
        "foundations": [foundation_top(variant, position, index) for index in range(len(position.foundations))],
        "stock": len(position.stock),
        "waste": list(position.waste),
        "cells": list(position.cells),
    }


def still_unseen(position: Position, before: Unseen | None = None) -> Unseen:
    """What stays unseen once this position has been shown too."""
    now = (*position.hidden, len(position.stock))
    return now if before is None else tuple(map(min, now, before))
