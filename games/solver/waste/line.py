"""From the search's steps to the moves of the real game."""

from collections.abc import Hashable
from math import ceil

from games.engine import DRAW, Card, Move, Position, Variant
from games.engine.notation import COLUMN, FOUNDATION, WASTE

from .board import SENT_UP

Step = tuple[Card, bool]
"""A card, and whether it goes up."""


def line_of(variant: Variant, position: Position, numbered: bytes) -> tuple[Move, ...]:
    """Take the steps in an order that needs few draws, with the draws and the hops between twins put in."""
    cards = variant.pack.cards
    steps = _without_round_trips(variant, position, [(cards[step & ~SENT_UP], step >= SENT_UP) for step in numbered])
    followers, waits = _precedence(variant, position, steps)
    layout = _Layout(variant, position, steps)
    free = [index for index, count in enumerate(waits) if not count]
    while free:
        index = min(free, key=lambda index: (layout.draws_to(steps[index][0]), index)) if free[1:] else free[0]
        free.remove(index)
        layout.take(*steps[index])
        for follower in followers[index]:
            waits[follower] -= 1
            if not waits[follower]:
                free.append(follower)
    return tuple(layout.line)


def _without_round_trips(variant: Variant, position: Position, steps: list[Step]) -> list[Step]:
    """Leave a built card where it is, if it goes up and comes back before anything uses its going."""
    built = {
        card for column, hidden in zip(position.columns, position.hidden, strict=True) for card in column[hidden + 1 :]
    }
    went_up: dict[Card, int] = {}
    kept: dict[int, Step] = {}
    for index, (card, rises) in enumerate(steps):
        if card in went_up:
            left = went_up.pop(card)
            if not any(at > left and _meets(variant, card, other) for at, (other, _) in kept.items()):
                del kept[left]
                continue
        if not rises:
            built.add(card)
        elif card in built:
            went_up[card] = index
        kept[index] = card, rises
    return list(kept.values())


def _meets(variant: Variant, card: Card, other: Card) -> bool:
    """True if `other` shares the card's foundation, is a base for it, or might want its place."""
    return other[1] == card[1] or other[0] == card[0] or card in variant.takes[other]


def _precedence(variant: Variant, position: Position, steps: list[Step]) -> tuple[list[list[int]], list[int]]:
    """For each step, the steps that wait for it and the number that it waits for.

    Steps keep their order if they touch the same thing: a card, a foundation, the room on a set of twins, or a stock
    whose order matters.
    """
    lands_with = {card: cards for cards in variant.takes.values() for card in cards}
    turns: dict[Card, Card] = {}
    for column, hidden in zip(position.columns, position.hidden, strict=True):
        turns.update(zip(column[: hidden + 1], ("", *column), strict=False))
    in_stock = {*position.stock, *position.waste}

    last: dict[Hashable, int] = {}
    followers: list[list[int]] = [[] for _ in steps]
    waits = []
    is_up = {card for card in variant.pack.cards if card not in in_stock}.difference(*position.columns)
    for index, (card, rises) in enumerate(steps):
        touched: list[Hashable] = [card]
        if rises or card in is_up:
            touched.append(card[1])
            is_up ^= {card}
        if not (rises and card in in_stock):
            touched += [lands_with.get(card, ()), variant.takes[card] or card]
        if card in in_stock and variant.draw > 1:
            touched.append(WASTE)
        in_stock.discard(card)
        if card in turns:
            turned = turns.pop(card)
            touched += [turned, variant.takes[turned] or turned] if turned else [()]
        earlier = {last[thing] for thing in touched if thing in last}
        for thing in touched:
            last[thing] = index
        waits.append(len(earlier))
        for other in earlier:
            followers[other].append(index)
    return followers, waits


class _Layout:
    """The real piles, and the line that has led to them."""

    def __init__(self, variant: Variant, position: Position, steps: list[Step]) -> None:
        self.variant = variant
        self.columns = [list(column) for column in position.columns]
        self.column_of = {card: index for index, column in enumerate(position.columns) for card in column}
        self.stock, self.drawn = [*position.waste, *position.stock], len(position.waste)
        self.last_step = {card: index for index, (card, _) in enumerate(steps)}
        self.line: list[Move] = []

    def draws_to(self, card: Card) -> int:
        """How many draws bring the card to the top of the waste: none if it is elsewhere."""
        if card not in self.stock:
            return 0
        wanted, size, draw = self.stock.index(card) + 1, len(self.stock), self.variant.draw
        if wanted >= self.drawn and (wanted == size or (wanted - self.drawn) % draw == 0):
            return ceil((wanted - self.drawn) / draw)
        return ceil((size - self.drawn) / draw) + 1 + ceil(wanted / draw)

    def take(self, card: Card, rises: bool) -> None:
        if card in self.stock:
            self.line += [DRAW] * self.draws_to(card)
            self.drawn = self.stock.index(card)
            self.stock.remove(card)
            source, index, cards = WASTE, 0, [card]
        elif card in self.column_of:
            source, index = COLUMN, self.column_of.pop(card)
            column = self.columns[index]
            height = column.index(card)
            if rises and column[-1] != card:
                self.take(column[height + 1], rises=False)
            cards = column[height:]
        else:
            source, index, cards = FOUNDATION, self.variant.pack.groups.index(card[1]), [card]

        target = 0 if rises else self._place_for(card)
        if source == COLUMN:
            del self.columns[index][-len(cards) :]
        if not rises:
            self.columns[target] += cards
            self.column_of.update(dict.fromkeys(cards, target))
        self.line.append(Move(source, index, FOUNDATION if rises else COLUMN, target, len(cards)))

    def _place_for(self, card: Card) -> int:
        """A gap for a King, or else the bare base that stays longest, which saves hops."""
        if card[0] == self.variant.pack.ranks[-1]:
            return self.columns.index([])
        bases = [column[-1] for column in self.columns if column and card in self.variant.takes[column[-1]]]
        return self.column_of[max(bases, key=self.last_step.__getitem__)]
