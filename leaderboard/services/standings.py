"""Reading the standings."""

from contextlib import suppress
from datetime import date, datetime, timedelta
from typing import Any

from django.db.models import F

from common.problems import Problem
from leaderboard.models import Standing
from players.models import Player

from .ranking import PAGE_SIZE, Ranking
from .scoring import ALL_TIME, SCOPES, periods

PRESENT = ("week", "month", ALL_TIME)
"""What clients call the periods that hold today, in the order of `scoring.periods`."""


def page(
    scope: str,
    period: str,
    *,
    clean: bool = False,
    bots: bool = False,
    cursor: str = "",
    size: int = PAGE_SIZE,
    viewer: Player | None = None,
    now: datetime,
) -> dict[str, Any]:
    """For `StandingsSerializer`. With `clean`, only first wins with no undo count."""
    if scope not in SCOPES:
        raise Problem("not_found", "There are no such standings.", for_programs=f"Choose among {', '.join(SCOPES)}.")
    period = dict(zip(PRESENT, periods(now.date()), strict=True)).get(period, period)
    earlier, later = (None, None) if period == ALL_TIME else _neighbours(period, now.date())
    rows = Standing.objects.filter(period=period, scope=scope, pool=int(bots)).select_related("player")
    points, wins = ("clean_points", "clean_wins") if clean else ("points", "wins")
    rows = rows.annotate(shown_points=F(points), shown_wins=F(wins))
    rows = rows.filter(clean_points__gt=0) if clean else rows
    mine = viewer and rows.filter(player=viewer).first()
    found = Ranking(rows, f"-{points}", "-player_id").page(cursor, size, me=mine)
    return vars(found) | {
        "scope": scope,
        "period": period,
        "earlier": earlier,
        "later": later,
        "clean": clean,
        "bots": bots,
    }


def _neighbours(period: str, today: date) -> tuple[str, str | None]:
    """The week or month before, and the one after if it has begun."""
    kind, first_day, days = (0, "-1", 7) if "W" in period else (1, "-01", 31)
    with suppress(ValueError, OverflowError):
        start = date.fromisoformat(period + first_day)
        if periods(start)[kind] == period:
            after = periods(start + timedelta(days))[kind]
            return periods(start - timedelta(1))[kind], after if after <= periods(today)[kind] else None
    raise Problem(
        "malformed", 'A period is "week", "month", "all", a week such as 2027-W01 or a month such as 2027-01.'
    )
