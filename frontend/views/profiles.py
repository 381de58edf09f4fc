"""What anyone may see of a player, and a player's own list of games."""

from datetime import date, datetime, timedelta
from statistics import mean
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone

from common.problems import Problem
from competitions.challenges.services import records
from dailies.lookup import read_day
from frontend import charts
from frontend.calendars import month_after, weeks
from games.services import listing
from leaderboard.services import boards, profiles, ratings
from leaderboard.services.streaks import Days
from players import services
from players.models import Player

from . import ladder
from .account import for_player

FEWEST_DAYS_OF_FORM = 4
GAMES_A_PAGE = 25
RECORDS_SHOWN = 10


def of_name(request: HttpRequest, name: str) -> HttpResponse:
    now, player = timezone.now(), profiles.find(name)
    profile = profiles.Profile(player, now=now)
    races = {row: row.rating.races for row in profile.variants if row.rating}
    rated = sorted(races, key=lambda row: -races[row])
    charted = max(rated, key=lambda row: row.variant == request.GET.get("rating"), default=None)
    asked = read_day(request.GET["day"], now) if "day" in request.GET else None
    context = _calendar(player, profile.days, asked) | {
        "form": _form(profiles.daily_form(player)),
        "badges": [badge for badge in profile.badges if badge.earned or player == request.user],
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


def _calendar(player: Player, days: Days, asked: date | None) -> dict[str, Any]:
    """The month that holds the day asked for, and that day's wins. By default it is the day of the latest win."""
    today, joined = days.today, min([player.joined_at.date(), *days.won]).replace(day=1)
    day = max(joined, min(asked or max(days.won, default=today), today))
    month = day.replace(day=1)
    last = month_after(month) - timedelta(days=1)

    def latest_win_until(end: date) -> date:
        return max((won for won in days.won if end.replace(day=1) <= won <= end), default=min(end, today))

    return {
        "today": today,
        "day": day,
        "month": month,
        "last": last,
        "weeks": weeks(month, last),
        "days_won": {won for won in days.won if month <= won <= last},
        "results": boards.results_of(player, first=day, last=day),
        "earlier": latest_win_until(month - timedelta(days=1)) if month > joined else None,
        "later": latest_win_until(month_after(last + timedelta(days=1)) - timedelta(days=1)) if last < today else None,
    }


def _form(points: list[int]) -> dict[str, Any] | None:
    """A chart of daily points, and how the later half of it compares with the earlier."""
    if len(points) < FEWEST_DAYS_OF_FORM:
        return None
    half = len(points) // 2
    lately, before = round(mean(points[-half:])), round(mean(points[:-half]))
    return {"chart": charts.course(points, step=10), "lately": lately, "change": lately - before}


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
