"""What anyone may see of a player, and a player's own list of games."""

from datetime import date, datetime, timedelta
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone

from common.problems import Problem
from competitions.challenges.services import records
from dailies.lookup import read_day
from frontend import charts
from games.services import listing
from leaderboard.services import boards, profiles, ratings
from players import services
from players.models import Player

from . import ladder
from .account import for_player

DAYS_A_PAGE = timedelta(days=14)
GAMES_A_PAGE = 25
RECORDS_SHOWN = 10


def of_name(request: HttpRequest, name: str) -> HttpResponse:
    now, player = timezone.now(), profiles.find(name)
    profile = profiles.Profile(player, now=now)
    races = {row: row.rating.races for row in profile.variants if row.rating}
    rated = sorted(races, key=lambda row: -races[row])
    charted = max(rated, key=lambda row: row.variant == request.GET.get("rating"), default=None)
    context = _history(player, read_day(request.GET.get("until", "today"), now), now.date()) | {
        "player": player,
        "profile": profile,
        "ladder": ladder.on_profile(request, player),
        "records": _head_to_head(request, player),
        "rated": rated,
        "charted": charted,
        "chart": charted and charts.course([row.rating for row in ratings.history(player, charted.variant)]),
    }
    return render(request, "frontend/profile.html", context)


def _head_to_head(request: HttpRequest, player: Player) -> list[records.Record]:
    """Whom a player meets is their own business, so a visitor sees only the record between the two of them."""
    viewer = services.caller(request)
    own = records.of(viewer) if viewer else []
    return own[:RECORDS_SHOWN] if viewer == player else [record for record in own if record.player == player]


def _history(player: Player, until: date, today: date) -> dict[str, Any]:
    joined = player.joined_at.date()
    last = max(min(until, today), joined)
    earlier = last - DAYS_A_PAGE
    first = earlier + timedelta(days=1)
    return {
        "first": first,
        "last": last,
        "results": boards.results_of(player, first=first, last=last),
        "earlier": earlier if earlier >= joined else None,
        "later": last + DAYS_A_PAGE if last < today else None,
    }


@for_player()
def mine(request: HttpRequest, player: Player) -> HttpResponse:
    return redirect("profile", player.name)


@for_player(guests=True)
def my_games(request: HttpRequest, player: Player) -> HttpResponse:
    now = timezone.now()
    games = listing.games_of(player.pk, now).order_by("-started_at")
    if before := request.GET.get("before"):
        games = games.filter(started_at__lt=_moment(before))
    found = list(games[: GAMES_A_PAGE + 1])
    shown = found[:GAMES_A_PAGE]
    context = {"games": shown, "older": shown[-1].started_at.isoformat() if shown != found else None}
    return render(request, "frontend/account/games.html", context)


def _moment(text: str) -> datetime:
    try:
        return datetime.fromisoformat(text).astimezone(timezone.get_default_timezone())
    except (ValueError, OverflowError) as error:
        raise Problem("malformed", "That is not a page of your games.") from error
