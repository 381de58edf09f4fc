from datetime import date, timedelta

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone

from common.api import show
from common.problems import Problem
from dailies.lookup import find_daily, opened_dailies
from dailies.serializers import DailySerializer
from frontend.rulebook.entries import entries, entry
from games.services.variants import variant_named
from leaderboard.serializers import RankedLineSerializer, RankedLinesSerializer
from leaderboard.services import boards, replays
from players import services

from .boards import ROWS, first_variant, neighbours

LATEST_WEEKS = 6
"""Enough to hold any month so far."""


def calendar(request: HttpRequest, variant: str = "") -> HttpResponse:
    """A past month, or else the latest weeks: early in a month, that month alone would be nearly empty."""
    now, player = timezone.now(), services.caller(request)
    today, rules = now.date(), variant_named(variant or first_variant())
    month = _month(request.GET.get("month", f"{today:%Y-%m}"), today)
    following = (month + timedelta(days=31)).replace(day=1)
    is_past = following <= today
    first = month if is_past else today - timedelta(days=today.weekday(), weeks=LATEST_WEEKS - 1)
    last = following - timedelta(days=1) if is_past else today

    opened = opened_dailies(now).filter(variant=rules.key)
    dealt = {daily.date: show(DailySerializer, daily) for daily in opened.filter(date__range=(first, last))}
    if dealt and not is_past:
        # On a young site, weeks with no deals would push the first ones off the screen.
        first = min(dealt) - timedelta(days=min(dealt).weekday())
    results = boards.results_of(player, first=first, last=last) if player else []
    won = {result.date: result for result in results if result.variant == rules.key}
    context = {
        "entry": entry(rules),
        "entries": entries(),
        "today": today,
        "first": first,
        "last": last,
        "month": month if is_past else None,
        "earlier": opened.filter(date__lt=month).order_by("-date").values_list("date", flat=True).first(),
        "later": following if is_past else None,
        "dealt": len(dealt),
        "only_today": list(dealt) == [today],
        "won": len(won),
        "weeks": [
            [{"date": day, "daily": dealt.get(day), "result": won.get(day)} for day in week]
            for week in _weeks(first, last)
        ],
    }
    return render(request, "frontend/archive/calendar.html", context)


def _month(text: str, today: date) -> date:
    try:
        first = date.fromisoformat(f"{text}-01")
    except ValueError as error:
        raise Problem("malformed", "A month is written like 2027-01.") from error
    if first > today:
        raise Problem("not_found", "That month has not begun.")
    return first


def _weeks(first: date, last: date) -> list[list[date]]:
    mondays = range(first.toordinal() - first.weekday(), last.toordinal() + 1, 7)
    return [[date.fromordinal(monday + offset) for offset in range(7)] for monday in mondays]


def of_daily(request: HttpRequest, variant: str, day: str) -> HttpResponse:
    now = timezone.now()
    daily = find_daily(variant, day, now)
    if now < daily.closes_at:
        return redirect("board", variant)
    shown, name, cursor = show(DailySerializer, daily), request.GET.get("player"), request.GET.get("cursor", "")
    watched = show(RankedLineSerializer, replays.of(daily, name=name, now=now)) if name else None
    context = neighbours(daily, now) | {
        "entry": entry(daily.deal.rules),
        "daily": shown,
        "day": daily.date,
        "watched": watched,
        "replay": {"seed": shown["seed"], "line": watched["line"] if watched else shown["par_line"]},
        "page": show(RankedLinesSerializer, replays.page(daily, cursor=cursor, size=ROWS, now=now)),
    }
    return render(request, "frontend/archive/daily.html", context)
