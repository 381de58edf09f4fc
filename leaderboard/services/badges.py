"""Badges. They are worked out from ranked daily wins each time, so a voided win takes its badge with it."""

from datetime import date
from typing import NamedTuple

from django.db.models import Count, Exists, OuterRef, Q

from leaderboard.models import Result
from players.models import Player

from .scoring import AT_PAR


class Badge(NamedTuple):
    key: str
    title: str
    task: str
    needed: int
    progress: int

    @property
    def earned(self) -> bool:
        return self.progress >= self.needed


def of(player: Player, *, longest_streak: int, today: date) -> list[Badge]:
    """Every badge, earned or not, roughly from the easiest."""
    wins = player.results.aggregate(
        games=Count("variant", distinct=True),
        clean=Count("clean_moves"),
        level=Count("pk", filter=Q(points__gte=AT_PAR)),
        under=Count("pk", filter=Q(points__gt=AT_PAR)),
    )
    return [
        Badge("week", "Regular", "Win a daily 7 days in a row", 7, longest_streak),
        Badge("variety", "All-rounder", "Win the dailies of 5 different games", 5, wins["games"]),
        Badge("clean", "Sure-footed", "Win 10 dailies with no undo", 10, wins["clean"]),
        Badge("first", "Champion", "End a day in first place, ahead of others", 1, _was_first(player, today)),
        Badge("level", "Flawless", "Match the computer’s best in a daily", 1, wins["level"]),
        Badge("under", "Giant-killer", "Beat the computer’s best in a daily", 1, wins["under"]),
        Badge("hundred", "Devoted", "Win a daily 100 days in a row", 100, longest_streak),
    ]


def _was_first(player: Player, today: date) -> int:
    board = Result.objects.filter(daily=OuterRef("daily"), pool=OuterRef("pool"))
    better, worse = board.filter(moves__lt=OuterRef("moves")), board.filter(moves__gt=OuterRef("moves"))
    return int(player.results.filter(~Exists(better), Exists(worse), date__lt=today).exists())
