"""Each variant is a declaration that `piles` reads. Stored games depend on them: a changed rule needs a new key."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, fields, replace
from enum import StrEnum
from functools import cached_property
from typing import Any, get_origin

from .cards import PURPLE, STANDARD, SUIT_OF_GROUP, Card, Cards, Pack, is_red, suit
from .notation import MOST_CELLS, MOST_COLUMNS, MOST_FOUNDATIONS


class Build(StrEnum):
    """What a card must share with the card, one rank higher, that it lands on."""

    SAME_SUIT = "same_suit"
    SAME_GROUP = "same_colour"
    ALTERNATE = "alternate_colours"
    ANY = "any_suit"

    def allows(self, card: Card, base: Card) -> bool:
        match self:
            case Build.SAME_SUIT:
                return suit(card) == suit(base)
            case Build.SAME_GROUP:
                return card[1] == base[1]
            case Build.ALTERNATE:
                return is_red(card) != is_red(base)
            case Build.ANY:
                return True


class Lift(StrEnum):
    """Which face-up cards may leave a column together."""

    ANY = "any"
    RUN = "run"
    SUIT_RUN = "suit_run"


class Gap(StrEnum):
    """What an empty column takes."""

    HIGHEST = "highest"
    ANY = "any"


class Stock(StrEnum):
    """Where `draw` puts the stock's cards."""

    NONE = "none"
    WASTE = "waste"
    COLUMNS = "columns"


@dataclass(frozen=True, eq=False)
class Variant:
    key: str
    title: str
    pack: Pack
    columns: tuple[int, ...]
    hidden: tuple[int, ...]
    build: Build
    lift: Lift = Lift.ANY
    gap: Gap = Gap.HIGHEST
    stock: Stock = Stock.NONE
    draw: int = 0
    """Cards that one `draw` takes from the stock."""
    draw_needs_full_columns: bool = False
    cells: int = 0
    """With cells, a group moves only if it could be moved a card at a time through free cells and gaps."""
    runs_leave: bool = False
    """A complete run of one suit leaves by itself, and there are no foundation moves."""
    take_back: bool = False
    """A foundation's top card may come back to a column."""
    deal_by_rows: bool = False
    numbered_deals: bool = False
    """A seed from 1 to 2147483647 is that Microsoft FreeCell deal."""

    def __post_init__(self) -> None:
        for holds, requirement in self._requirements():
            if not holds:
                raise ValueError(f"Variant {self.key!r}: {requirement}")

    def _requirements(self) -> Iterator[tuple[object, str]]:
        """What every declaration must meet. Each condition may rely on those before it."""
        for field in fields(self):
            kind: Any = get_origin(field.type) or field.type
            yield isinstance(getattr(self, field.name), kind), f"{field.name} must be a {kind.__name__}"
        ranks, groups, width, dealt = self.pack.ranks, self.pack.groups, len(self.columns), sum(self.columns)
        left = len(self.pack.cards) - dealt
        yield re.fullmatch("[a-z0-9-]{1,32}", self.key), "a key is 1 to 32 small letters, digits or -"
        yield self.title.strip(), "it needs a title"
        yield 1 < len(ranks) == len(set(ranks) & set(STANDARD.ranks)), f"ranks are two or more of {STANDARD.ranks}"
        yield set(groups) <= SUIT_OF_GROUP.keys(), f"groups are letters from {''.join(SUIT_OF_GROUP)}"
        yield 1 <= len(groups) <= MOST_FOUNDATIONS, f"a pack has 1 to {MOST_FOUNDATIONS} groups"
        yield 1 <= width <= MOST_COLUMNS, f"moves can name 1 to {MOST_COLUMNS} columns, not {width}"
        yield 0 <= self.cells <= MOST_CELLS, f"moves can name 0 to {MOST_CELLS} cells, not {self.cells}"
        yield len(self.hidden) == width, f"hidden needs a number for each of the {width} columns"
        for size, down in zip(self.columns, self.hidden, strict=True):
            yield 0 <= down < size or down == size == 0, f"a column of {size} cannot have {down} face down"
        yield left >= 0, f"the columns take {dealt} cards from a pack of {dealt + left}"
        if self.stock is Stock.NONE:
            yield not left, f"{left} cards are left over, and there is no stock"
            yield not (self.draw or self.draw_needs_full_columns), "there is no stock to draw from"
        else:
            yield left, "no cards are left for the stock"
            yield self.draw > 0, "draw must say how many cards leave the stock at a time"
            yield self.has_waste or self.draw <= width, f"{self.draw} cards cannot be dealt onto {width} columns"
        by_rows = tuple(len(range(index, dealt, width)) for index in range(width))
        yield not self.deal_by_rows or self.columns == by_rows, f"dealing by rows gives columns of {by_rows}"
        yield not self.runs_leave or self.build is not Build.ALTERNATE, "alternate colours never build a run to leave"

    @cached_property
    def has_waste(self) -> bool:
        return self.stock is Stock.WASTE

    @cached_property
    def takes(self) -> dict[Card, Cards]:
        """For each card, the cards that may be built on it."""
        rank = self.pack.rank
        return {
            base: tuple(card for card in rank if rank[card] + 1 == rank[base] and self.build.allows(card, base))
            for base in rank
        }

    @cached_property
    def bases(self) -> dict[Card, Cards]:
        """For each card, the cards that it may be built on."""
        return {card: tuple(base for base, cards in self.takes.items() if card in cards) for card in self.takes}

    @cached_property
    def carries(self) -> dict[Card, Cards]:
        """For each card, the cards that continue a run on it."""
        if self.lift is Lift.RUN:
            return self.takes
        return {base: tuple(card for card in cards if card[1] == base[1]) for base, cards in self.takes.items()}

    @cached_property
    def face_up_cards_are_built(self) -> bool:
        """True if the only way onto a face-up card is to be built on it."""
        only_tops_show = all(size - down <= 1 for size, down in zip(self.columns, self.hidden, strict=True))
        return only_tops_show and self.stock is not Stock.COLUMNS

    @cached_property
    def lifts_only_runs(self) -> bool:
        """True if every group that moves is a built run: by rule, or because nothing else is ever face up."""
        return self.lift is not Lift.ANY or self.face_up_cards_are_built


RUSSIAN = Variant(
    "russian", "Russian Solitaire", STANDARD, (1, 6, 7, 8, 9, 10, 11), (0, 1, 2, 3, 4, 5, 6), Build.SAME_SUIT
)
YUKON = replace(RUSSIAN, key="yukon", title="Yukon", build=Build.ALTERNATE)
PURPLE_RULES = Variant(
    "purple",
    "Purple Rules Klondike",
    PURPLE,
    columns=(1, 2, 3, 4, 5, 6, 7),
    hidden=(0, 1, 2, 3, 4, 5, 6),
    build=Build.SAME_SUIT,
    stock=Stock.WASTE,
    draw=1,
)
PURPLE_HARD = replace(PURPLE_RULES, key="purple-hard", title="Purple Rules Hard", build=Build.SAME_GROUP)
KLONDIKE_1 = replace(
    PURPLE_RULES, key="klondike-1", title="Klondike, draw one", pack=STANDARD, build=Build.ALTERNATE, take_back=True
)
KLONDIKE_3 = replace(KLONDIKE_1, key="klondike-3", title="Klondike, draw three", draw=3)
SCORPION = Variant(
    "scorpion",
    "Scorpion",
    STANDARD,
    columns=(7,) * 7,
    hidden=(3, 3, 3, 3, 0, 0, 0),
    build=Build.SAME_SUIT,
    stock=Stock.COLUMNS,
    draw=3,
    runs_leave=True,
)
FREECELL = Variant(
    "freecell",
    "FreeCell",
    STANDARD,
    columns=(7, 7, 7, 7, 6, 6, 6, 6),
    hidden=(0,) * 8,
    build=Build.ALTERNATE,
    lift=Lift.RUN,
    gap=Gap.ANY,
    cells=4,
    deal_by_rows=True,
    numbered_deals=True,
)
SPIDER_1 = Variant(
    "spider-1",
    "Spider, one suit",
    Pack(STANDARD.ranks, "SSSSSSSS"),
    columns=(6, 6, 6, 6, 5, 5, 5, 5, 5, 5),
    hidden=(5, 5, 5, 5, 4, 4, 4, 4, 4, 4),
    build=Build.ANY,
    lift=Lift.SUIT_RUN,
    gap=Gap.ANY,
    stock=Stock.COLUMNS,
    draw=10,
    draw_needs_full_columns=True,
    runs_leave=True,
)
SPIDER_2 = replace(SPIDER_1, key="spider-2", title="Spider, two suits", pack=Pack(STANDARD.ranks, "HSHSHSHS"))
SPIDER_4 = replace(SPIDER_1, key="spider-4", title="Spider, four suits", pack=Pack(STANDARD.ranks, "CDHSCDHS"))


def by_key(*variants: Variant) -> dict[str, Variant]:
    if repeated := [key for key, count in Counter(variant.key for variant in variants).items() if count > 1]:
        raise ValueError(f"Two variants have the key {repeated[0]!r}")
    return {variant.key: variant for variant in variants}


# In the order that they are listed and dealt.
VARIANTS = by_key(
    RUSSIAN, PURPLE_RULES, PURPLE_HARD, YUKON, KLONDIKE_1, KLONDIKE_3, SCORPION, FREECELL, SPIDER_1, SPIDER_2, SPIDER_4
)
