"""Carries out moves, and refuses an illegal one by the rule that it breaks."""

from collections.abc import Iterable

from . import refusals
from .errors import IllegalMoveError
from .moves import can_draw, foundation_for, group_limit, liftable
from .notation import CELL, COLUMN, FOUNDATION, STOCK, WASTE, Move
from .position import Position
from .repertoire import repertoire
from .variants import Gap, Variant


class Referee:
    """A position's piles, changed in place so that a long line builds no positions on the way.

    A refused move changes nothing.
    """

    __slots__ = ("cells", "columns", "foundations", "hidden", "played", "stock", "variant", "waste")

    def __init__(self, variant: Variant, position: Position) -> None:
        columns, hidden, foundations, self.stock, self.waste, cells = position
        self.columns, self.hidden, self.foundations, self.cells = [*columns], [*hidden], [*foundations], [*cells]
        self.variant = variant
        self.played: list[Move] = []

    def position(self) -> Position:
        return Position(
            tuple(self.columns), tuple(self.hidden), tuple(self.foundations), self.stock, self.waste, tuple(self.cells)
        )

    def play(self, line: Iterable[Move]) -> None:
        """Lift, land, then take away. It is one loop because every claim and every solver's win waits for it."""
        variant, columns, cells, played = self.variant, self.columns, self.cells, self.played
        known, takes, runs_leave = repertoire(variant), variant.takes, variant.runs_leave
        for move in line:
            source, index, target, to, size = known[move]
            if source == STOCK:
                self._draw()
            else:
                cards = liftable(variant, self, source, index, size)
                if len(cards) < size:
                    raise IllegalMoveError(refusals.stays(variant, self, move, len(cards)))

                if target == FOUNDATION:
                    home = foundation_for(variant, self, cards[0])
                    if home is None:
                        raise IllegalMoveError(refusals.too_early(variant, self, cards[0]))
                    self.foundations[home] += 1
                elif target == CELL:
                    if cells[to]:
                        raise IllegalMoveError(f"Cell {to + 1} is taken")
                    cells[to] = cards[0]
                else:
                    if column := columns[to]:
                        if cards[0] not in takes[column[-1]]:
                            raise IllegalMoveError(refusals.wrong_base(variant, cards[0]))
                    elif cards[0][0] != variant.pack.ranks[-1] and variant.gap is Gap.HIGHEST:
                        raise IllegalMoveError(refusals.wrong_for_gap(variant))
                    if size > 1 and size > (limit := group_limit(variant, self, into_gap=not column)):
                        raise IllegalMoveError(refusals.too_many(limit))
                    columns[to] = column + cards

                if source == COLUMN:
                    self._shorten(index, size)
                elif source == WASTE:
                    self.waste = self.waste[:-1]
                elif source == CELL:
                    cells[index] = None
                else:
                    self.foundations[index] -= 1
            if runs_leave:
                self.remove_runs()
            played.append(move)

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
        draw = variant.draw
        cards, self.stock = stock[:draw], stock[draw:]
        if not cards:
            self.stock, self.waste = self.waste, ()
        elif variant.has_waste:
            self.waste += cards
        else:
            for index, card in enumerate(cards):
                self.columns[index] += (card,)

    def _shorten(self, index: int, size: int) -> None:
        """Take cards off a column, and turn up the card that is left on top."""
        rest = self.columns[index] = self.columns[index][:-size]
        if rest and self.hidden[index] == len(rest):
            self.hidden[index] -= 1
