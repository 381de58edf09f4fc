"""The rules for points and standings. Points are kept in hundredths."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from datetime import date

from games.engine import VARIANTS
from leaderboard.models import Result

OVERALL = "overall"
SCOPES = (OVERALL, *VARIANTS)
ALL_TIME = "all"
BEST_A_DAY = 3
AT_PAR = 100 * 100

Totals = defaultdict[tuple[str, str], Counter[str]]
"""By scope and period, the sum for each field of a `Standing`."""


def points(moves: int, *, par: int | None) -> int:
    return round(AT_PAR * (par or moves) / moves)


def periods(day: date) -> tuple[str, str, str]:
    """The ISO week, the month and all time."""
    year, week, _ = day.isocalendar()
    return f"{year:04}-W{week:02}", day.isoformat()[:7], ALL_TIME


def totals(results: Iterable[Result]) -> Totals:
    """What one player's results add up to. Give all of a day's results or none, since only its best few count."""
    groups = defaultdict(list)
    for result in results:
        groups[OVERALL, result.date].append(result)
        groups[result.variant, result.date].append(result)
    sums: Totals = defaultdict(Counter)
    for (scope, day), won in groups.items():
        best = sorted(result.points for result in won)[-BEST_A_DAY:]
        clean = sorted(result.clean_points for result in won if result.clean_points)
        added = {
            "points": sum(best),
            "wins": len(won),
            "clean_points": sum(clean[-BEST_A_DAY:]),
            "clean_wins": len(clean),
        }
        for period in periods(day):
            sums[scope, period].update(added)
    return sums
