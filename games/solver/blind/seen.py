"""What a player has seen of a game. This is all that the blind solver is ever given."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Literal, Self

from games.engine import Card, IllegalMoveError, Move, Position, Variant, parse_move, play, still_unseen
from games.engine.layout import UNSEEN, parse_layout

UNDO: Literal["undo"] = "undo"
RESTART: Literal["restart"] = "restart"
type Action = Move | Literal["undo", "restart"]


@dataclass(frozen=True)
class Seen:
    variant: Variant
    position: Position
    """With `??` for each card that has never shown. One that showed before an undo is named, though face down."""
    start: Position
    """The deal in the same form, as far as it is known by now."""
    promised: bool = False
    """The player was told that the deal can be won."""
    line: tuple[Move, ...] = ()
    """The moves from `start` to `position`."""

    @classmethod
    def after(
        cls, variant: Variant, deal: Position, actions: Iterable[Action | str] = (), *, promised: bool = False
    ) -> Seen:
        """What a game's history has shown. An action is a move, its text, `undo` or `restart`."""
        dealer = Dealer(variant, deal, promised=promised)
        for action in actions:
            dealer.act(action)
        return dealer.seen

    @classmethod
    def from_layout(cls, variant: Variant, text: str, *, promised: bool = False) -> Self:
        """From a layout in which `??` stands for a card not seen. Any promise is about that position."""
        position = parse_layout(variant, text, allow_unseen=True)
        return cls(variant, position, position, promised)

    @property
    def unseen_cards(self) -> list[Card]:
        """The cards that the `??` stand for, in pack order."""
        position, pack = self.position, self.variant.pack
        left = Counter(pack.cards)
        for pile in (*position.columns, position.stock, position.waste, filter(None, position.cells)):
            left.subtract(pile)
        for group, height in zip(pack.groups, position.foundations, strict=True):
            left.subtract(rank + group for rank in pack.ranks[:height])
        return list(left.elements())


class Dealer:
    """Holds the real cards of a game, carries out a player's actions, and says what the player has seen."""

    def __init__(self, variant: Variant, deal: Position, *, promised: bool = False) -> None:
        self.variant, self.promised = variant, promised
        self.positions = [deal]
        """The deal, then the position after each move of the line."""
        self.line: list[Move] = []
        self.unseen = still_unseen(deal)
        self._start = self.masked(deal)

    @property
    def position(self) -> Position:
        return self.positions[-1]

    @property
    def seen(self) -> Seen:
        return Seen(self.variant, self.masked(self.position), self._start, self.promised, tuple(self.line))

    def act(self, action: Action | str) -> bool:
        """Returns whether the action showed a card for the first time."""
        if action in (UNDO, RESTART):
            if action == UNDO and not self.line:
                raise IllegalMoveError("There is no move to undo")
            kept = len(self.line) - 1 if action == UNDO else 0
            del self.line[kept:], self.positions[kept + 1 :]
            return False
        move = parse_move(action) if isinstance(action, str) else action
        self.positions.append(play(self.variant, self.position, move))
        self.line.append(move)
        # The stock is empty whenever the waste is turned over, so its count stays at 0 from then on.
        before, self.unseen = self.unseen, still_unseen(self.position, self.unseen)
        if self.unseen != before:
            self._start = self.masked(self.positions[0])
        return self.unseen != before

    def masked(self, position: Position) -> Position:
        """A position of this game, with `??` for the cards that have not shown yet."""
        *in_columns, in_stock = self.unseen
        columns = zip(position.columns, in_columns, strict=True)
        return position._replace(
            columns=tuple((UNSEEN,) * unseen + column[unseen:] for column, unseen in columns),
            stock=position.stock[: len(position.stock) - in_stock] + (UNSEEN,) * in_stock,
        )


def seen_along(
    variant: Variant, deal: Position, actions: Iterable[Action | str], *, promised: bool = False
) -> Iterator[Seen]:
    """What had been seen before each action, and then after the last."""
    dealer = Dealer(variant, deal, promised=promised)
    yield dealer.seen
    for action in actions:
        dealer.act(action)
        yield dealer.seen


def filled(position: Position, cards: Iterable[Card]) -> Position:
    """The position with these cards in place of its `??`: the columns' first, then the stock's from its bottom."""
    supply = iter(cards)

    def fill(pile: tuple[Card, ...]) -> tuple[Card, ...]:
        return tuple([next(supply) if card == UNSEEN else card for card in pile]) if UNSEEN in pile else pile

    columns = tuple(map(fill, position.columns))
    return position._replace(columns=columns, stock=fill(position.stock[::-1])[::-1], waste=fill(position.waste))


def opening(variant: Variant, deal: Position) -> Seen:
    """What a player has seen of a deal before the first move that matters: a stock with a waste is looked through."""
    position = Dealer(variant, deal).masked(deal)
    position = position._replace(stock=deal.stock) if variant.has_waste else position
    return Seen(variant, position, position)
