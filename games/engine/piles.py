"""The rules, stated once: what may be lifted from each kind of pile, and what may land on it.

The list of legal moves, the check of a played move and the words of a refusal all ask these classes.
"""

from collections.abc import Collection
from functools import cache
from sys import maxsize

from .cards import Card, Cards
from .notation import CELL, COLUMN, FOUNDATION, WASTE
from .position import Position
from .variants import Gap, Lift, Variant


class Pile:
    """A place where cards lie. It knows its rules, and reads its cards from the position that it is given."""

    kind: str

    def __init__(self, variant: Variant, index: int = 0) -> None:
        self.variant, self.index = variant, index

    def liftable(self, position: Position) -> Cards:
        """The largest group that may leave, bottom card first. So may any smaller group from the top of it."""
        return ()

    def accepts(self, position: Position) -> Collection[Card]:
        """The cards that may land here, alone or at the bottom of a group."""
        return ()

    def capacity(self, position: Position) -> int:
        """The most cards that may land here in one move."""
        return 1

    def sends_to(self, target: Pile) -> bool:
        """Whether cards ever move from this pile to that one."""
        return target is not self


class Column(Pile):
    kind = COLUMN

    def __init__(self, variant: Variant, index: int) -> None:
        super().__init__(variant, index)
        pack = variant.pack
        self.lifts_any = variant.lift is Lift.ANY
        self.fills_gap = {card for card in pack.cards if variant.gap is Gap.ANY or card[0] == pack.ranks[-1]}

    def liftable(self, position: Position) -> Cards:
        cards = position.columns[self.index][position.hidden[self.index] :]
        if self.lifts_any:
            return cards
        start, carries = len(cards) - 1, self.variant.carries
        while start > 0 and cards[start] in carries[cards[start - 1]]:
            start -= 1
        return cards[start:]

    def accepts(self, position: Position) -> Collection[Card]:
        column = position.columns[self.index]
        return self.variant.takes[column[-1]] if column else self.fills_gap

    def capacity(self, position: Position) -> int:
        if not position.cells:
            return maxsize
        other_gaps = position.columns.count(()) - (not position.columns[self.index])
        return (position.cells.count(None) + 1) << other_gaps


class Cell(Pile):
    kind = CELL

    def liftable(self, position: Position) -> Cards:
        card = position.cells[self.index]
        return (card,) if card else ()

    def accepts(self, position: Position) -> Collection[Card]:
        return () if position.cells[self.index] else self.variant.pack.rank


class Waste(Pile):
    kind = WASTE

    def liftable(self, position: Position) -> Cards:
        return position.waste[-1:]


class Foundation(Pile):
    """Cards leave one foundation by its number, but a move up names none, so one object stands for all as a target."""

    kind = FOUNDATION

    def liftable(self, position: Position) -> Cards:
        height = position.foundations[self.index]
        return self.variant.pack.full_foundations[self.index][height - 1 : height]

    def accepts(self, position: Position) -> Collection[Card]:
        return self.variant.pack.next_up(position.foundations)

    def sends_to(self, target: Pile) -> bool:
        return target.kind == COLUMN


class Piles:
    """A variant's piles, as the sources and targets of moves. Each is found by its kind and index."""

    def __init__(self, variant: Variant) -> None:
        columns = [Column(variant, index) for index in range(len(variant.columns))]
        cells = [Cell(variant, index) for index in range(variant.cells)]
        foundations = [Foundation(variant, index) for index in range(len(variant.pack.groups))]
        sources = [*columns, *cells, *[Waste(variant)] * variant.has_waste, *foundations * variant.take_back]
        targets = [*columns, *foundations[: not variant.runs_leave], *cells]
        self.sources = {(pile.kind, pile.index): pile for pile in sources}
        self.targets = {(pile.kind, pile.index): pile for pile in targets}
        self.routes = {
            (*start, *end): (source, target)
            for start, source in self.sources.items()
            for end, target in self.targets.items()
            if source.sends_to(target)
        }


piles_of = cache(Piles)


def can_draw(variant: Variant, position: Position) -> bool:
    if variant.draw_needs_full_columns and not all(position.columns):
        return False
    return bool(position.stock or position.waste)
