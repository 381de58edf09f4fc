"""Where the marks of a chart go. Lengths are percentages of the plot, so that a chart fits any width."""

from dataclasses import dataclass
from itertools import accumulate
from math import ceil

FEWEST_BARS, MOST_BARS = 12, 24
SHARE_BEFORE_THE_TAIL = 0.97
LEAST_RATING_SPAN = 100


@dataclass(frozen=True)
class Bar:
    first: int
    last: int | None
    """None for the last bar, if it also holds every longer line."""
    players: int
    height: float
    is_par: bool
    is_mine: bool


def histogram(counts: list[dict[str, int]], *, par: int | None, mine: int | None = None) -> list[Bar]:
    """Bars of equal width, one of which starts at par. A few very long lines must not squeeze the rest together."""
    players = {row["moves"]: row["players"] for row in counts}
    if not players:
        return []
    moves = sorted(players)
    anchor = par or moves[0]
    running = list(accumulate(players[count] for count in moves))
    bulk = next(count for count, sum in zip(moves, running, strict=True) if sum >= SHARE_BEFORE_THE_TAIL * running[-1])
    lowest, highest = min(moves[0], anchor), max(bulk, anchor)
    width = ceil((highest - lowest + 1) / (MOST_BARS - 1))
    start = anchor - ceil((anchor - lowest) / width) * width
    sizes = [0] * max((highest - start) // width + 1, FEWEST_BARS)

    def bar_of(count: int) -> int:
        return min((count - start) // width, len(sizes) - 1)

    for count in moves:
        sizes[bar_of(count)] += players[count]
    firsts = range(start, start + len(sizes) * width, width)
    return [
        Bar(
            first,
            last=None if first == firsts[-1] and moves[-1] >= first + width else first + width - 1,
            players=size,
            height=size and max(round(100 * size / max(sizes), 1), 2),
            is_par=first == par,
            is_mine=mine is not None and bar_of(mine) == index,
        )
        for index, (first, size) in enumerate(zip(firsts, sizes, strict=True))
    ]


@dataclass(frozen=True)
class Course:
    points: str
    """For an SVG polyline in a box of 100 by 100."""
    ticks: tuple[int, int, int]
    """The values at the top, the middle and the bottom."""
    values: list[int]


def course(values: list[int], *, step: int = LEAST_RATING_SPAN) -> Course | None:
    """A rating or a score from game to game, between multiples of `step`."""
    if not values:
        return None
    bottom = (min(values) - 1) // step * step
    top = (max(values) // step + 1) * step
    return _course_between(values, bottom, top)


def percentages(values: list[int]) -> Course | None:
    return _course_between(values, 0, 100) if values else None


def _course_between(values: list[int], bottom: int, top: int) -> Course:
    drawn = values if len(values) > 1 else values * 2
    points = (
        f"{100 * index / (len(drawn) - 1):.1f},{100 * (top - value) / (top - bottom):.1f}"
        for index, value in enumerate(drawn)
    )
    return Course(" ".join(points), (top, (top + bottom) // 2, bottom), values)
