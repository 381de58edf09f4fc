"""Reading a daily's boards."""

from collections.abc import Iterable
from datetime import date, datetime
from typing import Any

from django.db.models import Sum

from common.problems import Problem
from dailies.models import Daily
from games.models import Claim
from leaderboard.models import Result, Tally
from players.models import Player

from . import ledger, ranking, scoring
from .ladders import Ladder, Rung

BOARDS = tuple(scoring.BOARDS)
PAGE_SIZE = 50


def ladder(daily: Daily, board: str = "moves", *, bots: bool) -> Ladder:
    if board not in BOARDS:
        raise Problem("malformed", f"There is no such board. Choose among {', '.join(BOARDS)}.")
    return Ladder(scoring.BOARDS[board], (daily.pk, int(bots)))


def row(rung: Rung) -> dict[str, Any]:
    moves, milliseconds = rung.shown
    return {"rank": rung.rank, "player": rung.name, "moves": moves, "seconds": milliseconds / 1000}


def page(
    daily: Daily,
    *,
    board: str = "moves",
    bots: bool = False,
    cursor: str = "",
    size: int = PAGE_SIZE,
    viewer: Player | None = None,
    now: datetime,
) -> dict[str, Any]:
    chosen = ladder(daily, board, bots=bots)
    rungs, following = chosen.page(cursor, size)
    return {
        "variant": daily.variant,
        "date": daily.date.isoformat(),
        "board": board,
        "bots": bots,
        "total": chosen.total(),
        "results": list(map(row, rungs)),
        "next": following,
        "me": mine(daily, viewer=viewer, board=board, now=now) if viewer and viewer.is_bot == bots else None,
    }


def mine(daily: Daily, *, viewer: Player | None, board: str = "moves", now: datetime) -> dict[str, Any] | None:
    """The viewer's place among their own kind. A guest's is the place on offer, for as long as the board is open."""
    if viewer is None or (viewer.is_guest and now >= daily.closes_at):
        return None
    if viewer.is_guest:
        wins = ranking.wins_from(Claim.objects.filter(game__player=viewer, game__contest=daily.pk))
    else:
        wins = [win for win in ledger.wins([viewer.pk], [daily.date]) if win.daily_id == daily.pk]
    rung = ladder(daily, board, bots=viewer.is_bot).rung(wins[0], viewer.name) if wins else None
    return row(rung) | {"ranked": not viewer.is_guest, "cursor": rung.cursor} if rung else None


def histogram(daily: Daily, *, bots: bool = False) -> list[dict[str, int]]:
    """How many players' best line has each length."""
    tallies = Tally.objects.filter(ladder=ladder(daily, bots=bots).name, players__gt=0).order_by("bucket")
    return [{"moves": moves, "players": players} for moves, players in tallies.values_list("bucket", "players")]


def winners(dailies: Iterable[Daily], *, bots: bool = False) -> dict[int, int]:
    """By each daily's id, how many are on its moves board."""
    ids = {ladder(daily, bots=bots).name: daily.pk for daily in dailies}
    sums = dict(Tally.objects.filter(ladder__in=ids).values_list("ladder").annotate(Sum("players")))
    return {daily_id: sums.get(name, 0) for name, daily_id in ids.items()}


def results_of(player: Player, *, first: date, last: date) -> list[dict[str, Any]]:
    """A player's ranked wins between two dates, newest first."""
    results = Result.objects.filter(player=player, date__range=(first, last)).order_by("-date", "variant")
    columns = ("variant", "date", "moves", "milliseconds", "daily__contest__deal__par", "points", "clean_moves")
    return [
        {
            "variant": variant,
            "date": day.isoformat(),
            "moves": moves,
            "seconds": milliseconds / 1000,
            "par": par,
            "points": points / 100,
            "clean": clean_moves is not None,
        }
        for variant, day, moves, milliseconds, par, points, clean_moves in results.values_list(*columns)
    ]
