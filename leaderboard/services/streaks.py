"""Streaks and full months of days with a ranked win. A day on which the server was down spoils neither.

Dailies are made a week ahead, so a day's daily does not show that anyone could play it. A scheduled task therefore
notes each hour in which the server runs.
"""

from collections import Counter
from datetime import date, datetime, timedelta
from typing import NamedTuple

from django.db.models import F

from dailies.models import Daily
from leaderboard.models import Uptime
from players.models import Player

HOURS_IN_A_FAIR_DAY = 22
# Outages are forgiven, but a server that opened on the 30th gives no trophy for two wins.
FEWEST_DAYS_IN_A_MONTH = 25


class Streak(NamedTuple):
    current: int
    longest: int
    won_today: bool


class Days:
    """The days on which a player had a ranked win, and those that they could have and did not."""

    def __init__(self, player: Player, *, today: date) -> None:
        self.today = today
        self.won = set(player.results.filter(date__lte=today).values_list("date", flat=True).distinct())
        since = min(self.won, default=today).replace(day=1)
        fair = Uptime.objects.filter(date__gte=since, date__lt=today, hours__gte=HOURS_IN_A_FAIR_DAY)
        self.missed = set(fair.values_list("date", flat=True)) - self.won

    @property
    def streak(self) -> Streak:
        """A streak that reached yesterday is still current, since today's dailies are open."""
        current = longest = 0
        for day in sorted(self.won | self.missed):
            current = current + 1 if day in self.won else 0
            longest = max(longest, current)
        return Streak(current, longest, self.today in self.won)

    @property
    def full_months(self) -> list[date]:
        """The first day of each month in which no day was missed and none is still to come, the latest first."""
        wins = Counter(day.replace(day=1) for day in self.won)
        still_to_win = self.today + timedelta(days=self.today in self.won)
        unfinished = {day.replace(day=1) for day in (*self.missed, still_to_win)}
        full = (month for month, days in wins.items() if days >= FEWEST_DAYS_IN_A_MONTH and month not in unfinished)
        return sorted(full, reverse=True)


def of(player: Player, *, today: date) -> Streak:
    return Days(player, today=today).streak


def note_uptime(now: datetime) -> None:
    if Daily.objects.filter(date=now.date()).exists():
        Uptime.objects.get_or_create(date=now.date(), defaults={"hours": 1, "latest_hour": now.hour})
        Uptime.objects.filter(date=now.date(), latest_hour__lt=now.hour).update(
            hours=F("hours") + 1, latest_hour=now.hour
        )
