"""What the solver says."""

from dataclasses import dataclass
from enum import StrEnum

from games.engine import Move


class Verdict(StrEnum):
    WINNABLE = "winnable"
    UNWINNABLE = "unwinnable"
    """Proven by a complete search."""
    UNKNOWN = "unknown"
    """The budget ran out."""


@dataclass(frozen=True)
class Solution:
    verdict: Verdict
    line: tuple[Move, ...] | None = None
    """A winning line that the engine has replayed, when winnable."""
    par_proven: bool = False
    """No shorter line exists."""
    nodes: int = 0
    seconds: float = 0.0
    """CPU time of the search, without compiling."""


class Level(StrEnum):
    """Each level holds about a quarter of a variant's winnable deals."""

    EASY = "easy"
    MEDIUM = "medium"
    HARD = "hard"
    EXPERT = "expert"


@dataclass(frozen=True)
class Difficulty:
    score: float
    """From 0 to 1: the share of the variant's winnable deals that are easier."""
    level: Level


@dataclass(frozen=True)
class Detour:
    """A stretch of a winning line, `line[start:end]`, that took `extra` more moves than it needed."""

    start: int
    end: int
    extra: int


@dataclass(frozen=True)
class Review:
    verdict: Verdict
    """Of the position at the end of the line."""
    last_winnable: int | None = None
    """Unless the end is winnable: the most moves after which the game is proven winnable."""
    first_lost: int | None = None
    """The fewest moves after which it is proven lost. 0 for a deal that could never be won."""
    rescue: tuple[Move, ...] | None = None
    """A winning line from after `last_winnable` moves."""
    detours: tuple[Detour, ...] = ()
    """For a line that wins, where it spent moves."""

    @property
    def losing_move_index(self) -> int | None:
        """The move proven to have lost a winnable deal. None if an undecided position lies between the two bounds."""
        is_pinned_down = self.last_winnable is not None and self.first_lost == self.last_winnable + 1
        return self.last_winnable if is_pinned_down else None
