"""The scoring rules, as functions of plain rows. No database here."""

from collections import defaultdict
from collections.abc import Iterable
from datetime import date, datetime
from functools import lru_cache
from typing import NamedTuple

from games.engine import VARIANTS

from .ladders import COARSE, EXACT, Bucket, Ladder, Order

OVERALL = "overall"
SCOPES = (OVERALL, *VARIANTS)
ALL_TIME = "all"
BEST_A_DAY = 3


def _board(score: str, then: str, shown: tuple[str, str], precision: int) -> Order:
    return Order("leaderboard_result", ("daily_id", "pool"), (score, then, "player_id"), shown, precision)


BOARDS = {
    "moves": _board("moves", "milliseconds", ("moves", "milliseconds"), EXACT),
    "time": _board("timed_milliseconds", "timed_moves", ("timed_moves", "timed_milliseconds"), COARSE),
    "clean": _board("clean_moves", "timed_milliseconds", ("clean_moves", "timed_milliseconds"), EXACT),
}
STANDINGS = Order(
    "leaderboard_standing",
    ("period", "scope", "pool"),
    ("points", "player_id"),
    ("points", "wins"),
    COARSE,
    high_first=True,
)


class Win(NamedTuple):
    """A row of `Result`. Claim ids are hex."""

    player_id: int
    date: date
    variant: str
    daily_id: int
    pool: int
    points: int
    claim_id: str
    moves: int
    milliseconds: int
    timed_claim_id: str | None = None
    timed_moves: int | None = None
    timed_milliseconds: int | None = None
    clean_moves: int | None = None

    def buckets(self) -> list[Bucket]:
        scores = ((order, getattr(self, order.columns[0])) for order in BOARDS.values())
        return [Ladder(order, (self.daily_id, self.pool)).bucket(score) for order, score in scores if score is not None]


class Total(NamedTuple):
    """A row of `Standing`."""

    player_id: int
    scope: str
    period: str
    pool: int
    points: int
    wins: int
    days: int

    def buckets(self) -> list[Bucket]:
        return [Ladder(STANDINGS, (self.period, self.scope, self.pool)).bucket(self.points)]


class Evidence(NamedTuple):
    """A verified claim on a daily. `timed` and `clean` hold only in the first game in which its player saw the deal."""

    player_id: int
    is_bot: bool
    daily_id: int
    date: date
    variant: str
    par: int
    claim_id: str
    moves: int
    first_sight: datetime
    received_at: datetime
    timed: bool
    clean: bool

    def win(self) -> Win:
        taken = max(0, round((self.received_at - self.first_sight).total_seconds() * 1000))
        points = round(100 * 100 * self.par / self.moves)
        where = (self.player_id, self.date, self.variant, self.daily_id, int(self.is_bot))
        line = (self.claim_id, self.moves, taken)
        if not self.timed:
            return Win(*where, points, *line)
        return Win(*where, points, *line, *line, self.moves if self.clean else None)


def combine(held: Win | None, new: Win) -> Win:
    """One player's result after another win on the same daily: the same in whichever order they are verified."""
    if held is None:
        return new
    best = min(held, new, key=lambda win: (win.moves, win.milliseconds, win.claim_id))
    timed = new if new.timed_claim_id else held
    return best._replace(
        timed_claim_id=timed.timed_claim_id,
        timed_moves=timed.timed_moves,
        timed_milliseconds=timed.timed_milliseconds,
        clean_moves=timed.clean_moves,
    )


@lru_cache(maxsize=1024)
def periods(day: date) -> tuple[str, str, str]:
    """The ISO week, the month and all time."""
    year, week, _ = day.isocalendar()
    return f"{year:04}-W{week:02}", day.isoformat()[:7], ALL_TIME


def totals(wins: Iterable[Win]) -> list[Total]:
    """The standings that these wins add up to. Of each player's day, give all the wins or none."""
    days = defaultdict(list)
    for win in wins:
        days[win.player_id, win.pool, win.date].append(win)
    sums: dict[tuple[int, str, str, int], list[int]] = defaultdict(lambda: [0, 0, 0])
    for (player_id, pool, day), won in days.items():
        best = sorted((win.points for win in won), reverse=True)[:BEST_A_DAY]
        month = periods(day)[1]
        for scope, points, count in [(OVERALL, sum(best), len(won)), *((win.variant, win.points, 1) for win in won)]:
            for period in periods(day):
                total = sums[player_id, scope, period, pool]
                total[0] += points
                total[1] += count
                total[2] += (period == month) << day.day - 1
    return [Total(*key, *total) for key, total in sums.items()]


def adjusted(stored: Iterable[Total], *, without: Iterable[Win], plus: Iterable[Win]) -> list[Total]:
    """Standings after some days' wins are replaced by others. Every column is a sum, the bits of `days` included."""
    rows = {total[:3]: total for total in stored}
    for sign, wins in ((-1, without), (1, plus)):
        for change in totals(wins):
            held = rows.get(change[:3], change._replace(points=0, wins=0, days=0))
            sums = (a + sign * b for a, b in zip(held[4:], change[4:], strict=True))
            # While an account moves between pools, a win that goes may still be of the old one.
            rows[change[:3]] = Total(*(change if sign > 0 else held)[:4], *sums)
    return [total for total in rows.values() if total.wins]
