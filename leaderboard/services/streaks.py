"""Streaks: days in a row with a ranked win. A day on which the server was down does not end one.

Dailies are made a week ahead, so a day's daily does not show that anyone could play it. A scheduled task therefore
notes each hour in which the server runs.
"""

from datetime import date, datetime
from typing import NamedTuple

from django.db.models import F

from dailies.models import Daily
from leaderboard.models import Uptime
from players.models import Player

HOURS_IN_A_FAIR_DAY = 22


class Streak(NamedTuple):
    current: int
    longest: int
    won_today: bool


def of(player: Player, *, today: date) -> Streak:
    """A streak that reached yesterday is still current, since today's dailies are open."""
    won = set(player.results.filter(date__lte=today).values_list("date", flat=True).distinct())
    fair = Uptime.objects.filter(date__gt=min(won, default=today), date__lt=today, hours__gte=HOURS_IN_A_FAIR_DAY)
    current = longest = 0
    for day in sorted(won.union(fair.values_list("date", flat=True))):
        current = current + 1 if day in won else 0
        longest = max(longest, current)
    return Streak(current, longest, today in won)


def note_uptime(now: datetime) -> None:
    if Daily.objects.filter(date=now.date()).exists():
        Uptime.objects.get_or_create(date=now.date(), defaults={"hours": 1, "latest_hour": now.hour})
        Uptime.objects.filter(date=now.date(), latest_hour__lt=now.hour).update(
            hours=F("hours") + 1, latest_hour=now.hour
        )
