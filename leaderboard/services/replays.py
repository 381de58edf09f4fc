"""The winning lines behind a closed daily's results. Other players' moves leave the server only through here."""

from datetime import datetime

from common.problems import Problem
from dailies.models import Daily
from leaderboard.models import Result
from players.models import name_key

from . import boards
from .ranking import PAGE_SIZE, Page, Ranking

_WITH_LINES = ("player", "claim", "timed_claim__game")
_BOTS = "bots."
"""A cursor starts with this once it has passed the people and reached the bots."""


def require_closed(daily: Daily, now: datetime) -> None:
    if now < daily.closes_at:
        raise Problem("deal_open", "The deal and everyone's moves are shown once this daily closes, at midnight UTC.")


def page(daily: Daily, *, cursor: str = "", size: int = PAGE_SIZE, now: datetime) -> Page:
    """Every result in the order of the moves board: people, then bots."""
    require_closed(daily, now)
    past_the_people = cursor.startswith(_BOTS)
    found = Page([], None) if past_the_people else with_lines(daily, bots=False).rows_from(cursor, size)
    if found.next is None:
        start = cursor.removeprefix(_BOTS) if past_the_people else ""
        bots = with_lines(daily, bots=True).rows_from(start, size - len(found.results))
        found = Page(found.results + bots.results, bots.next and _BOTS + bots.next)
    return found


def of(daily: Daily, *, name: str, now: datetime) -> Result:
    require_closed(daily, now)
    results = Result.objects.filter(date=daily.date, variant=daily.variant).select_related(*_WITH_LINES)
    result = results.filter(player__name_key=name_key(name)).first() if name.isprintable() else None
    if result is None:
        raise Problem("not_found", "Nobody of that name has a result on this daily.")
    return boards.ranking(daily, bots=bool(result.pool)).place(result)


def with_lines(daily: Daily, *, bots: bool) -> Ranking:
    board = boards.ranking(daily, bots=bots)
    board.rows = board.rows.select_related(*_WITH_LINES)
    return board
