"""Playing one move, or a whole line."""

from collections.abc import Iterable
from functools import partial
from itertools import accumulate
from typing import NamedTuple

from .errors import IllegalMoveError
from .moves import check
from .notation import CELL, COLUMN, STOCK, WASTE, Move
from .position import Position
from .variants import Variant

# Takes half the time of calling the class, and every move makes a position.
_position = partial(tuple.__new__, Position)


def play(variant: Variant, position: Position, move: Move) -> Position:
    """The position after a move. An illegal one raises `IllegalMoveError`."""
    check(variant, position, move)
    return play_unchecked(variant, position, move)


def play_unchecked(variant: Variant, position: Position, move: Move) -> Position:
    """`play`, for a move that `legal_moves` listed in this position. Any other move gives nonsense."""
    columns, hidden, foundations, stock, waste, cells = position
    source, index, target, to, size = move
    if source == STOCK:
        cards, stock = stock[: variant.draw], stock[variant.draw :]
        if not cards:
            stock, waste = waste, ()
        elif variant.has_waste:
            waste += cards
        else:
            columns = tuple(column + cards[index : index + 1] for index, column in enumerate(columns))
    else:
        if source == COLUMN:
            cards, rest = columns[index][-size:], columns[index][:-size]
            columns = _with(columns, index, rest)
            if rest and hidden[index] == len(rest):
                hidden = _with(hidden, index, len(rest) - 1)
        elif source == WASTE:
            cards, waste = waste[-1:], waste[:-1]
        elif source == CELL:
            cards, cells = (str(cells[index]),), _with(cells, index, None)
        else:
            height = foundations[index] - 1
            cards, foundations = (variant.pack.full_foundations[index][height],), _with(foundations, index, height)

        if target == COLUMN:
            columns = _with(columns, to, columns[to] + cards)
        elif target == CELL:
            cells = _with(cells, to, cards[0])
        else:
            to = variant.pack.next_up(foundations)[cards[0]]
            foundations = _with(foundations, to, foundations[to] + 1)
    after = _position((columns, hidden, foundations, stock, waste, cells))
    return remove_runs(variant, after) if variant.runs_leave else after


def remove_runs(variant: Variant, position: Position) -> Position:
    """Take every complete, face-up run of one suit off the end of its column."""
    pack, size = variant.pack, len(variant.pack.ranks)
    for index, column in enumerate(position.columns):
        if len(column) - position.hidden[index] >= size and (run := column[-size:][::-1]) in pack.full_foundations:
            rest = column[:-size]
            after = position._replace(
                columns=_with(position.columns, index, rest),
                hidden=_with(position.hidden, index, min(position.hidden[index], max(len(rest) - 1, 0))),
                foundations=_with(position.foundations, pack.next_up(position.foundations)[run[0]], size),
            )
            return remove_runs(variant, after)
    return position


def _with[Item](items: tuple[Item, ...], index: int, item: Item) -> tuple[Item, ...]:
    changed = [*items]
    changed[index] = item
    return tuple(changed)


class Replay(NamedTuple):
    variant: Variant
    start: Position
    line: list[Move]
    """The moves before any illegal one."""
    end: Position
    refusal: str | None
    """The rule that the move at index `played` breaks, if the line did not play to its end."""

    @property
    def played(self) -> int:
        return len(self.line)

    @property
    def won(self) -> bool:
        return self.refusal is None and self.end.won

    @property
    def positions(self) -> list[Position]:
        """The start, then the position after each legal move. This plays the line again."""
        return list(accumulate(self.line, partial(play_unchecked, self.variant), initial=self.start))


def replay(variant: Variant, start: Position, line: Iterable[Move]) -> Replay:
    """Play a line as far as it is legal."""
    position, played = start, list[Move]()
    try:
        for move in line:
            position = play(variant, position, move)
            played.append(move)
    except IllegalMoveError as error:
        return Replay(variant, start, played, position, str(error))
    return Replay(variant, start, played, position, None)
