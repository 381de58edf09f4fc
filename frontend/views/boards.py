"""A daily's boards, the standings and the ratings."""

from datetime import date, datetime
from typing import Any

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import timezone
from django.views.decorators.cache import never_cache

from common.api import show
from common.problems import Problem
from dailies.lookup import find_daily, opened_dailies
from dailies.models import Daily
from dailies.serializers import DailySerializer
from frontend import charts
from frontend.rulebook.entries import entries, entry
from games.engine import VARIANTS
from games.services.variants import variant_named
from leaderboard.serializers import BoardSerializer, StandingsSerializer, TopRatingSerializer
from leaderboard.services import boards, ratings, standings
from players import services

ROWS = 25


def first_variant() -> str:
    """The one that a page shows until another is chosen."""
    return max(VARIANTS, key=lambda key: key in settings.DAILY_VARIANTS)


def neighbours(daily: Daily, now: datetime) -> dict[str, date | None]:
    days = opened_dailies(now).filter(variant=daily.variant).values_list("date", flat=True)
    return {
        "earlier": days.filter(date__lt=daily.date).order_by("-date").first(),
        "later": days.filter(date__gt=daily.date).order_by("date").first(),
    }


def _wants_bots(request: HttpRequest) -> bool:
    return request.GET.get("bots") == "true"


def _paging(request: HttpRequest, now: datetime) -> dict[str, Any]:
    cursor, viewer = request.GET.get("cursor", ""), services.caller(request)
    return {"bots": _wants_bots(request), "cursor": cursor, "size": ROWS, "viewer": viewer, "now": now}


def _me_apart(page: dict[str, Any]) -> bool:
    """Whether the viewer has a row that this page does not hold."""
    return bool(page["me"]) and all(row["player"] != page["me"]["player"] for row in page["results"])


@never_cache
def of_daily(request: HttpRequest, variant: str = "", day: str = "today") -> HttpResponse:
    now, rules = timezone.now(), variant_named(variant or first_variant())
    context: dict[str, Any] = {"entry": entry(rules), "entries": entries()}
    try:
        daily = find_daily(rules.key, day, now)
    except Problem as problem:
        if day != "today":
            raise
        return render(request, "frontend/boards/none.html", context | {"dealing": problem.code == "dealing"})
    board = request.GET.get("board", boards.BOARDS[0])
    page = show(BoardSerializer, boards.page(daily, board=board, **_paging(request, now)))
    mine = page["me"]["moves"] if page["me"] and page["board"] == "moves" else None
    context |= neighbours(daily, now) | {
        "daily": show(DailySerializer, daily),
        "day": daily.date,
        "seconds_left": max((daily.closes_at - now).total_seconds(), 0),
        "boards": boards.BOARDS,
        "page": page,
        "me_apart": _me_apart(page),
        "histogram": charts.histogram(boards.histogram(daily, bots=page["bots"]), par=daily.deal.par, mine=mine),
    }
    return render(request, "frontend/boards/daily.html", context)


@never_cache
def of_period(request: HttpRequest, variant: str = "overall") -> HttpResponse:
    period, clean = request.GET.get("period", "week"), request.GET.get("clean") == "true"
    page = show(StandingsSerializer, standings.page(variant, period, clean=clean, **_paging(request, timezone.now())))
    context = {
        "entry": entry(VARIANTS[variant]) if variant in VARIANTS else None,
        "entries": entries(),
        "page": page,
        "me_apart": _me_apart(page),
        **_described(page["period"]),
    }
    return render(request, "frontend/boards/standings.html", context)


def _described(period: str) -> dict[str, str]:
    if period == "all":
        return {"span": "all", "period": "All time"}
    if "W" in period:
        monday = date.fromisoformat(f"{period}-1")
        return {"span": "week", "period": f"Week of {monday.day} {monday:%B %Y}"}
    return {"span": "month", "period": f"{date.fromisoformat(f'{period}-01'):%B %Y}"}


@never_cache
def of_ratings(request: HttpRequest, variant: str = "") -> HttpResponse:
    rules, bots = variant_named(variant or first_variant()), _wants_bots(request)
    page = {"bots": bots, "results": [show(TopRatingSerializer, row) for row in ratings.top(rules.key, bots=bots)]}
    return render(request, "frontend/boards/ratings.html", {"entry": entry(rules), "entries": entries(), "page": page})
