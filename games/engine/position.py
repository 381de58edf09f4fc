"""Positions are immutable and know every card. `visibility.visible` gives the part that a player may see."""

from typing import NamedTuple, Self

from .cards import Card, Cards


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
