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
    losing_move_index: int | None = None
    """The move proven to have lost a winnable deal."""
    rescue: tuple[Move, ...] | None = None
    """A winning line from just before the losing move."""
    detours: tuple[Detour, ...] = ()
    """For a line that wins, where it spent moves."""
