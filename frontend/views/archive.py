from calendar import Calendar
from datetime import date, timedelta

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone

from common.problems import Problem
from frontend.rulebook.entries import entries, entry
from games.services import dailies, showing
from leaderboard.services import boards, replays
from players import services

from .boards import ROWS, first_variant, neighbours


def of_month(request: HttpRequest, variant: str = "") -> HttpResponse:
    now, player = timezone.now(), services.caller(request)
    rules = dailies.variant_named(variant or first_variant())
    first = _month(request.GET.get("month"), now.date())
    following = (first + timedelta(days=31)).replace(day=1)
    opened = dailies.opened(now).filter(variant=rules.key)
    dealt = {daily.date: showing.daily(daily, now) for daily in opened.filter(date__gte=first, date__lt=following)}
    results = boards.results_of(player, first=first, last=following - timedelta(days=1)) if player else []
    won = {str(result["date"]): result for result in results if result["variant"] == rules.key}
    context = {
        "entry": entry(rules),
        "entries": entries(),
        "today": now.date(),
        "month": first,
        "earlier": opened.filter(date__lt=first).order_by("-date").values_list("date", flat=True).first(),
        "later": following if following <= now.date() else None,
        "dealt": len(dealt),
        "won": len(won),
        "weeks": [
            [{"date": day, "daily": dealt.get(day), "result": won.get(str(day))} for day in week]
            for week in Calendar().monthdatescalendar(first.year, first.month)
        ],
    }
    return render(request, "frontend/archive/month.html", context)


def _month(text: str | None, today: date) -> date:
    """Its first day. By default it is yesterday's month, so that there is a closed daily to see."""
    try:
        first = date.fromisoformat(f"{text}-01") if text else (today - timedelta(days=1)).replace(day=1)
    except ValueError as error:
        raise Problem("malformed", "A month is written like 2027-01.") from error
    if first > today:
        raise Problem("not_found", "That month has not begun.")
    return first


def of_daily(request: HttpRequest, variant: str, day: str) -> HttpResponse:
    now = timezone.now()
    daily = dailies.get(variant, day, now)
    if now < daily.closes_at:
        return redirect("board", variant)
    shown, name = showing.daily(daily, now), request.GET.get("player")
    watched = replays.of(daily, name=name, now=now) if name else None
    context = neighbours(daily, now) | {
        "entry": entry(daily.deal.rules),
        "daily": shown,
        "day": daily.date,
        "watched": watched,
        "replay": {"seed": shown["seed"], "line": watched["line"] if watched else shown["par_line"]},
        "page": replays.page(daily, cursor=request.GET.get("cursor", ""), size=ROWS, now=now),
    }
    return render(request, "frontend/archive/daily.html", context)
