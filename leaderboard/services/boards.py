"""Reading a daily's boards."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import date, datetime
from typing import Any

from django.db.models import Count, F, QuerySet

from common.problems import Problem
from dailies.models import Daily
from leaderboard.models import Result
from players.models import Player

from .entries import Entry
from .ranking import PAGE_SIZE, Ranking

# Each board's score, and then what decides the order of equal scores.
_ORDERS = {
    "moves": ("moves", "milliseconds"),
    "time": ("timed_milliseconds", "timed_moves"),
    "clean": ("clean_moves", "timed_milliseconds"),
}
BOARDS = tuple(_ORDERS)


@dataclass
class Place:
    status: str
    total: int
    rank: int | None = None
    moves: int | None = None
    points: float | None = None
    held: str | None = None
    beaten: int | None = None


def ranking(daily: Daily, board: str = "moves", *, bots: bool = False, among: Any = None) -> Ranking:
    """`among` limits the board to some players, given as a queryset or a list of them or of their ids."""
    if board not in BOARDS:
        raise Problem("malformed", "There is no such leaderboard.", for_programs=f"Choose among {', '.join(BOARDS)}.")
    results = Result.objects.filter(daily=daily, pool=int(bots)).select_related("player")
    return Ranking(results if among is None else results.filter(player__in=among), *_ORDERS[board], "player_id")


def page(
    daily: Daily,
    *,
    board: str = "moves",
    bots: bool = False,
    among: Any = None,
    cursor: str = "",
    size: int = PAGE_SIZE,
    viewer: Player | None = None,
    now: datetime,
) -> dict[str, Any]:
    """For `BoardSerializer`. A guest's own row is the place that a name would take, while the board is open."""
    rows, mine = ranking(daily, board, bots=bots, among=among), None
    if viewer and viewer.is_bot == bots:
        if not viewer.is_guest:
            mine = rows.rows.filter(player=viewer, date=daily.date, variant=daily.variant).order_by("pk").first()
        elif now < daily.closes_at and (entry := Entry.of(viewer, daily)).status == "guest":
            mine = entry.result()
    found = rows.page(cursor, size, me=mine)
    for result in filter(None, [*found.results, found.me]):
        result.board = board
    return vars(found) | {"daily": daily, "board": board, "bots": bots}


def place_of(player: Player, daily: Daily) -> Place:
    """Where a player stands on the moves board now, or why they have no place."""
    entry, board = Entry.of(player, daily), ranking(daily, bots=player.is_bot)
    place = Place(entry.status, board.rows.count(), held=entry.held)
    if place.status in ("ranked", "guest", "late"):
        result = entry.result()
        place.moves = result.moves
        place.rank = None if place.status == "late" else board.rank_of(result.moves)
        place.beaten = None if place.status == "late" else board.rows.filter(moves__gt=result.moves).count()
        place.points = result.points / 100 if place.status == "ranked" else None
    return place


def histogram(daily: Daily, *, bots: bool = False) -> list[Any]:
    """How many players' best win has each number of moves."""
    return list(ranking(daily, bots=bots).rows.order_by("moves").values("moves").annotate(players=Count("*")))


def winners(dailies: Iterable[Daily], *, bots: bool = False) -> dict[int, int]:
    """By each daily's id, how many players are on its moves board."""
    none_yet = {daily.pk: 0 for daily in dailies}
    results = Result.objects.filter(daily__in=none_yet, pool=int(bots))
    return none_yet | dict(results.values_list("daily").annotate(players=Count("*")))


def results_of(player: Player, *, first: date, last: date) -> QuerySet[Result]:
    """A player's results between two dates, newest first, each with its daily's `par`."""
    results = player.results.filter(date__range=(first, last))
    return results.annotate(par=F("daily__contest__deal__par")).order_by("-date", "variant")
