"""Streaks, read from the days that each month's standing marks."""

from datetime import date
from typing import Any

from leaderboard.models import Standing
from players.models import Player

from .scoring import OVERALL


def of(player: Player, *, today: date, scope: str = OVERALL) -> dict[str, Any]:
    """A streak that reached yesterday is still current, since today's daily is open."""
    won = 0  # Bit n is the day n days before today.
    for month, days in Standing.objects.filter(player=player, scope=scope, days__gt=0).values_list("period", "days"):
        ago = (today - date.fromisoformat(f"{month}-01")).days
        won |= sum(1 << ago - day for day in range(min(31, ago + 1)) if days >> day & 1)
    runs = f"{won:b}".split("0")
    current = f"{won if won & 1 else won >> 1:b}".split("0")[-1]
    return {"current": len(current), "longest": max(map(len, runs)), "won_today": bool(won & 1)}
