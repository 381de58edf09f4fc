"""Streaks: days in a row with a ranked win."""

from datetime import date, timedelta
from typing import NamedTuple

from players.models import Player


class Streak(NamedTuple):
    current: int
    longest: int
    won_today: bool


def of(player: Player, *, today: date) -> Streak:
    """A streak that reached yesterday is still current, since today's dailies are open."""
    won = set(player.results.filter(date__lte=today).values_list("date", flat=True).distinct())
    missed = {day + timedelta(days=1) for day in won} - {today}
    current = longest = 0
    for day in sorted(day for day in won | missed if day <= today):
        current = current + 1 if day in won else 0
        longest = max(longest, current)
    return Streak(current, longest, today in won)
