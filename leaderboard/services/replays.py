"""The lines behind a closed daily's results. Other players' moves leave the server only through here."""

from datetime import datetime
from typing import Any

from common.problems import Problem
from dailies.models import Daily
from leaderboard.models import Result
from players.models import name_key

from . import boards
from .ladders import Rung

_BOTS = "bots."
"""Starts a cursor that is past the people."""


def require_closed(daily: Daily, now: datetime) -> None:
    if now < daily.closes_at:
        raise Problem("deal_open", "The seed and everyone's lines are shown once this daily closes, at midnight UTC.")


def page(daily: Daily, *, cursor: str = "", size: int = boards.PAGE_SIZE, now: datetime) -> dict[str, Any]:
    """Every ranked line, in the order of the moves board: people, then bots."""
    require_closed(daily, now)
    rungs: list[Rung] = []
    following = None
    if not cursor.startswith(_BOTS):
        rungs, following = boards.ladder(daily, bots=False).page(cursor, size)
        cursor = ""
    if following is None:
        more, following = boards.ladder(daily, bots=True).page(cursor.removeprefix(_BOTS), size - len(rungs))
        rungs, following = rungs + more, following and _BOTS + following
    return {"results": _with_lines(daily, rungs), "next": following}


def of(daily: Daily, *, name: str, now: datetime) -> dict[str, Any]:
    require_closed(daily, now)
    results = Result.objects.filter(date=daily.date, variant=daily.variant).select_related("player")
    result = results.filter(player__name_key=name_key(name)).first() if name.isprintable() else None
    rung = result and boards.ladder(daily, bots=bool(result.pool)).rung(result, result.player.name)
    if not (rung and (rows := _with_lines(daily, [rung]))):
        raise Problem("not_found", "Nobody of that name has a result on this daily.")
    return rows[0]


def _with_lines(daily: Daily, rungs: list[Rung]) -> list[dict[str, Any]]:
    results = Result.objects.filter(
        player__in=[rung.player_id for rung in rungs], date=daily.date, variant=daily.variant
    ).values_list("player", "pool", "claim__line", "timed_claim__line", "timed_milliseconds", "clean_moves")
    details = {
        player_id: {
            "is_bot": bool(pool),
            "line": line.split(),
            "timed": None
            if milliseconds is None
            else {"line": timed_line.split(), "seconds": milliseconds / 1000, "clean": clean_moves is not None},
        }
        for player_id, pool, line, timed_line, milliseconds, clean_moves in results
    }
    return [boards.row(rung) | details[rung.player_id] for rung in rungs if rung.player_id in details]
