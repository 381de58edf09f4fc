"""Variants are declarations over shared pile rules. Stored games depend on them: a changed rule needs a new key."""

from dataclasses import dataclass, replace
from enum import StrEnum
from functools import cached_property

from .cards import PURPLE, STANDARD, Card, Cards, Pack, is_red, suit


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
        """True if whatever rides on a moving card is built on it: by rule, or because nothing else is ever face up."""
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

# In the order that they are listed and dealt.
VARIANTS = {
    variant.key: variant
    for variant in (
        RUSSIAN,
        PURPLE_RULES,
        PURPLE_HARD,
        YUKON,
        KLONDIKE_1,
        KLONDIKE_3,
        SCORPION,
        FREECELL,
        SPIDER_1,
        SPIDER_2,
        SPIDER_4,
    )
}
