"""Checked play: one move, or a whole line."""

from collections.abc import Iterable
from typing import NamedTuple

from .errors import IllegalMoveError
from .moves import apply_unchecked, is_legal
from .notation import Move
from .position import Position
from .refusals import explain
from .variants import Variant


def play(variant: Variant, position: Position, move: Move) -> Position:
    if not is_legal(variant, position, move):
        raise IllegalMoveError(explain(variant, position, move))
    return apply_unchecked(variant, position, move)


class Replay(NamedTuple):
    positions: list[Position]
    """The start, then the position after each legal move."""
    refusal: str | None
    """The rule that the move at index `played` breaks, if the line did not play to its end."""

    @property
    def played(self) -> int:
        return len(self.positions) - 1

    @property
    def won(self) -> bool:
        return self.refusal is None and self.positions[-1].won


def replay(variant: Variant, start: Position, line: Iterable[Move]) -> Replay:
    positions = [start]
    for move in line:
        try:
            positions.append(play(variant, positions[-1], move))
        except IllegalMoveError as error:
            return Replay(positions, str(error))
    return Replay(positions, None)
