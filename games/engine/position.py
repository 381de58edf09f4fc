"""Positions are immutable and know every card. `sight.visible` is what a player may be shown of one."""

from collections.abc import Sequence
from typing import NamedTuple, Protocol, Self

from .cards import Card, Cards


class Piles(Protocol):
    """What the rules read: a position, or the referee's working copy of one."""

    @property
    def columns(self) -> Sequence[Cards]: ...
    @property
    def hidden(self) -> Sequence[int]: ...
    @property
    def foundations(self) -> Sequence[int]: ...
    @property
    def stock(self) -> Cards: ...
    @property
    def waste(self) -> Cards: ...
    @property
    def cells(self) -> Sequence[Card | None]: ...


class Position(NamedTuple):
    columns: tuple[Cards, ...]
    """Bottom card first."""
    hidden: tuple[int, ...]
    """How many of each column's cards lie face down."""
    foundations: tuple[int, ...]
    """How many cards are up, for each of the pack's groups. A run that has left counts as a full foundation."""
    stock: Cards
    """Next card first."""
    waste: Cards
    """Playable card last."""
    cells: tuple[Card | None, ...]

    @property
    def won(self) -> bool:
        return not (any(self.columns) or self.stock or self.waste or any(self.cells))

    def encode(self) -> str:
        """One line of text that `decode` rebuilds, for storage and for pasting into a test."""
        return "|".join(
            (
                ",".join(map(" ".join, self.columns)),
                " ".join(map(str, self.hidden)),
                " ".join(map(str, self.foundations)),
                " ".join(self.stock),
                " ".join(self.waste),
                " ".join(card or "-" for card in self.cells),
            )
        )

    @classmethod
    def decode(cls, text: str) -> Self:
        columns, hidden, foundations, stock, waste, cells = text.split("|")
        return cls(
            tuple(tuple(column.split()) for column in columns.split(",")),
            tuple(map(int, hidden.split())),
            tuple(map(int, foundations.split())),
            tuple(stock.split()),
            tuple(waste.split()),
            tuple(None if card == "-" else card for card in cells.split()),
        )
