"""Cards and packs. A card is its two-character name: rank, then group (a suit, or a Purple colour)."""

from dataclasses import dataclass
from functools import cached_property, lru_cache

type Card = str
type Cards = tuple[Card, ...]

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
    def full_foundations(self) -> tuple[Cards, ...]:
        """The cards that each foundation ends up with, lowest first."""
        return tuple(tuple(rank + group for rank in self.ranks) for group in self.groups)

    def next_up(self, heights: tuple[int, ...]) -> dict[Card, int]:
        """Each card that foundations of these heights take next, and the first foundation that takes it."""
        return _next_up(self.ranks, self.groups, heights)

    def tops(self, heights: tuple[int, ...]) -> list[Card | None]:
        """The top card of each foundation, given their heights."""
        return [cards[up - 1] if up else None for cards, up in zip(self.full_foundations, heights, strict=True)]


@lru_cache(maxsize=8192)
def _next_up(ranks: str, groups: str, heights: tuple[int, ...]) -> dict[Card, int]:
    wanted: dict[Card, int] = {}
    for index, height in enumerate(heights):
        if height < len(ranks):
            wanted.setdefault(ranks[height] + groups[index], index)
    return wanted


STANDARD = Pack("A23456789TJQK", "CDHS")
PURPLE = Pack("89TJQKA", "GZVYRPB")
