from datetime import date, timedelta

from django.db.models import Min
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone

from common.api import show
from dailies.lookup import find_daily, opened_dailies
from dailies.models import Daily
from dailies.serializers import DailySerializer
from frontend.calendars import month_after, read_month, weeks
from frontend.rulebook.entries import entries, entry
from games.models import Claim
from games.services.variants import variant_named
from leaderboard.serializers import RankedLineSerializer, RankedLinesSerializer
from leaderboard.services import boards, replays
from players import services
from players.models import Player

from .boards import ROWS, first_variant, neighbours

LATEST_WEEKS = 6
"""Enough to hold any month so far."""


def calendar(request: HttpRequest, variant: str = "") -> HttpResponse:
    """A past month, or else the latest weeks: early in a month, that month alone would be nearly empty."""
    now, player = timezone.now(), services.caller(request)
    today, rules = now.date(), variant_named(variant or first_variant())
    month = read_month(request.GET.get("month", f"{today:%Y-%m}"), today)
    following = month_after(month)
    is_past = following <= today
    first = month if is_past else today - timedelta(days=today.weekday(), weeks=LATEST_WEEKS - 1)
    last = following - timedelta(days=1) if is_past else today

    opened = opened_dailies(now).filter(variant=rules.key)
    dailies = list(opened.filter(date__range=(first, last)))
    dealt = {daily.date: show(DailySerializer, daily) for daily in dailies}
    if dealt and not is_past:
        # On a young site, weeks with no deals would push the first ones off the screen.
        first = min(dealt) - timedelta(days=min(dealt).weekday())
    results = boards.results_of(player, first=first, last=last) if player else []
    won = {result.date: result for result in results if result.variant == rules.key}
    practised = _wins_in_practice(player, dailies) if player else {}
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
        "won": len(won.keys() | practised.keys()),
        "weeks": [
            [
                {"date": day, "daily": dealt.get(day), "result": won.get(day), "practice": practised.get(day)}
                for day in week
            ]
            for week in weeks(first, last)
        ],
    }
    return render(request, "frontend/archive/calendar.html", context)


def _wins_in_practice(player: Player, dailies: list[Daily]) -> dict[date, int]:
    """By date, the fewest moves in any of the player's wins of that day's deal, ranked or not."""
    dates = {daily.deal.pk: daily.date for daily in dailies}
    wins = Claim.objects.filter(game__player=player, game__deal__in=dates, status=Claim.Status.VERIFIED)
    return {dates[deal]: moves for deal, moves in wins.values_list("game__deal").annotate(Min("moves"))}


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
