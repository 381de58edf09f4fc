"""Checked play: one move, or a whole line."""

from collections.abc import Iterable
from functools import partial
from itertools import accumulate
from typing import NamedTuple

from .errors import IllegalMoveError
from .notation import Move
from .position import Position
from .referee import Referee
from .variants import Variant


def play(variant: Variant, position: Position, move: Move) -> Position:
    referee = Referee(variant, position)
    referee.play([move])
    return referee.position()


def remove_runs(variant: Variant, position: Position) -> Position:
    referee = Referee(variant, position)
    referee.remove_runs()
    return referee.position()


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
        return list(accumulate(self.line, partial(play, self.variant), initial=self.start))


def replay(variant: Variant, start: Position, line: Iterable[Move]) -> Replay:
    referee, refusal = Referee(variant, start), None
    try:
        referee.play(line)
    except IllegalMoveError as error:
        refusal = str(error)
    return Replay(variant, start, referee.played, referee.position(), refusal)
