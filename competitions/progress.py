"""How far a game has come, in counts. This is all that others may learn of it while its contest is open."""

from typing import NamedTuple, Self

from games.engine import Position, Variant


class Progress(NamedTuple):
    cards_up: int
    cards_hidden: int
    moves: int

    @classmethod
    def of(cls, position: Position, moves: int) -> Self:
        return cls(sum(position.foundations), sum(position.hidden), moves)

    def share(self, variant: Variant) -> float:
        """From 0 at the deal to 1 at the win. A card that is turned counts as much as one that goes home."""
        hidden = sum(variant.hidden)
        return (self.cards_up + hidden - self.cards_hidden) / (len(variant.pack.cards) + hidden)
