"""Carries out moves, and refuses an illegal one by the rule that it breaks."""

from . import refusals
from .cards import Cards
from .errors import IllegalMoveError
from .moves import can_draw, foundation_for, group_limit, liftable, sources
from .notation import CELL, COLUMN, FOUNDATION, STOCK, WASTE, Move
from .position import Position
from .variants import Gap, Variant


class Referee:
    """A position's piles, changed in place so that a long line builds no positions on the way.

    A refused move changes nothing.
    """

    __slots__ = ("_sources", "cells", "columns", "foundations", "hidden", "stock", "variant", "waste")

    def __init__(self, variant: Variant, position: Position) -> None:
        columns, hidden, foundations, self.stock, self.waste, cells = position
        self.columns, self.hidden, self.foundations, self.cells = [*columns], [*hidden], [*foundations], [*cells]
        self.variant, self._sources = variant, sources(variant)

    def position(self) -> Position:
        return Position(
            tuple(self.columns), tuple(self.hidden), tuple(self.foundations), self.stock, self.waste, tuple(self.cells)
        )

    def play(self, move: Move) -> None:
        variant = self.variant
        if move.source == STOCK:
            self._draw()
        else:
            source, index, target, to, size = move
            if (source, index) not in self._sources:
                raise IllegalMoveError(refusals.no_source(variant, source, index))
            cards = liftable(variant, self, source, index, size)
            if len(cards) < size:
                raise IllegalMoveError(refusals.stays(variant, self, move, len(cards)))

            if target == COLUMN:
                self._build(cards, to, same_column=source == COLUMN and index == to)
            elif source == FOUNDATION:
                raise IllegalMoveError("A card from a foundation goes only to a column")
            elif target == CELL:
                self._hold(cards, to)
            else:
                self._send_up(cards)

            if source == COLUMN:
                self._shorten(index, size)
            elif source == WASTE:
                self.waste = self.waste[:-1]
            elif source == CELL:
                self.cells[index] = None
            else:
                self.foundations[index] -= 1
        if variant.runs_leave:
            self.remove_runs()

    def remove_runs(self) -> None:
        ranks = self.variant.pack.ranks
        for index, column in enumerate(self.columns):
            if len(column) - self.hidden[index] < len(ranks) or column[-1][0] != ranks[0]:
                continue
            if column[-len(ranks) :] == tuple(rank + column[-1][1] for rank in reversed(ranks)):
                home = foundation_for(self.variant, self, column[-1])
                assert home is not None
                self.foundations[home] = len(ranks)
                self._shorten(index, len(ranks))
                return self.remove_runs()
        return None

    def _draw(self) -> None:
        variant, stock = self.variant, self.stock
        if not can_draw(variant, self):
            raise IllegalMoveError(refusals.no_draw(variant, self))
        cards, self.stock = stock[: variant.draw], stock[variant.draw :]
        if not cards:
            self.stock, self.waste = self.waste, ()
        elif variant.has_waste:
            self.waste += cards
        else:
            for index, card in enumerate(cards):
                self.columns[index] += (card,)

    def _build(self, cards: Cards, to: int, *, same_column: bool) -> None:
        variant = self.variant
        if to >= len(self.columns):
            raise IllegalMoveError(refusals.no_pile(variant, COLUMN, to))
        if same_column:
            raise IllegalMoveError("Cards must move to another column")
        if column := self.columns[to]:
            if cards[0] not in variant.takes[column[-1]]:
                raise IllegalMoveError(refusals.wrong_base(variant, cards[0]))
        elif cards[0][0] != variant.pack.ranks[-1] and variant.gap is Gap.HIGHEST:
            raise IllegalMoveError(refusals.wrong_for_gap(variant))
        if len(cards) > 1 and len(cards) > (limit := group_limit(variant, self, into_gap=not column)):
            raise IllegalMoveError(refusals.too_many(limit))
        self.columns[to] = column + cards

    def _hold(self, cards: Cards, to: int) -> None:
        if to >= len(self.cells):
            raise IllegalMoveError(refusals.no_pile(self.variant, CELL, to))
        if len(cards) > 1:
            raise IllegalMoveError("A cell holds one card")
        if self.cells[to]:
            raise IllegalMoveError(f"Cell {to + 1} is taken")
        self.cells[to] = cards[0]

    def _send_up(self, cards: Cards) -> None:
        if self.variant.runs_leave:
            raise IllegalMoveError("Cards are not sent up one by one here: a complete run of one suit leaves by itself")
        if len(cards) > 1:
            raise IllegalMoveError("Cards go to a foundation one at a time")
        home = foundation_for(self.variant, self, cards[0])
        if home is None:
            raise IllegalMoveError(refusals.too_early(self.variant, self, cards[0]))
        self.foundations[home] += 1

    def _shorten(self, index: int, size: int) -> None:
        """Take cards off a column, and turn up the card that is left on top."""
        rest = self.columns[index] = self.columns[index][:-size]
        if rest and self.hidden[index] == len(rest):
            self.hidden[index] -= 1
