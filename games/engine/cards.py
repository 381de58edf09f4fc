"""Cards and packs. A card is its two-character name: rank, then group (a suit, or a Purple colour)."""

from dataclasses import dataclass
from functools import cached_property
from typing import TypeAlias

Card: TypeAlias = str
Cards: TypeAlias = tuple[Card, ...]

SUIT_OF_GROUP = dict(zip("CDHSGZVYRPB", "CDHSCCDDHHS", strict=True))
RANK_NAMES = {"A": "an Ace", "K": "a King", "8": "an Eight"}


def suit(card: Card) -> str:
    return SUIT_OF_GROUP[card[1]]


def is_red(card: Card) -> bool:
    return suit(card) in "DH"


@dataclass(frozen=True)
class Pack:
    """`ranks` run low to high. `groups` has one letter for each foundation, so a doubled pack repeats them."""

    ranks: str
    groups: str

    @cached_property
    def cards(self) -> Cards:
        """The unshuffled pack."""
        return tuple(rank + group for group in self.groups for rank in self.ranks)

    @cached_property
    def rank(self) -> dict[Card, int]:
        """Each card's rank, from 0."""
        return {card: self.ranks.index(card[0]) for card in self.cards}

    @cached_property
    def homes(self) -> dict[Card, tuple[int, list[int]]]:
        """Each card's rank, and the foundations of its group."""
        return {
            card: (rank, [index for index, group in enumerate(self.groups) if group == card[1]])
            for card, rank in self.rank.items()
        }


STANDARD = Pack("A23456789TJQK", "CDHS")
PURPLE = Pack("89TJQKA", "GZVYRPB")
