"""Working out the luck of a player's daily games, and their luck over all of them."""

from datetime import datetime

from django.db.models import Q, QuerySet

from dailies.models import KIND
from games.engine.actions import RESTART
from games.models import Game
from leaderboard.fair_play.checks import luck
from leaderboard.fair_play.models import Luck

# Only workers load Numba.
lazy from games.solver import blind

from . import records

LATEST_GAMES = 100
"""Older games that were never weighed stay so, which bounds the work that one win can cause."""


def weigh_new_games(player_id: int, now: datetime) -> list[Luck]:
    """The unsaved luck of each recent daily game whose luck is not final. This takes about 40 ms a game."""
    games = Game.objects.filter(player=player_id, contest__kind=KIND, replaced_by=None).order_by("-started_at")
    latest = Game.objects.filter(pk__in=list(games.values_list("pk", flat=True)[:LATEST_GAMES]))
    return [_weigh(game, now) for game in latest.exclude(luck__is_final=True).select_related("deal", "contest")]


def _weigh(game: Game, now: datetime) -> Luck:
    assert game.contest
    win = records.wins().filter(game=game, received_at__lt=game.contest.closes_at).first()
    steps = records.steps_to(win) if win else records.steps_of(game, Q(at__lt=game.contest.closes_at))
    actions = [step.action for step in steps]
    if win and win.version is None:
        actions += [RESTART, *win.line.split()]
    value = blind.luck(game.deal.rules, game.deal.start, actions)
    return Luck(game=game, value=value, is_final=bool(win) or game.contest.is_closed(now))


def store(weighed: list[Luck]) -> None:
    """With the player locked. A game may have been deleted while it was being weighed."""
    left = set(Game.objects.filter(pk__in=[each.pk for each in weighed]).values_list("pk", flat=True))
    kept, fields = [each for each in weighed if each.pk in left], ["value", "is_final"]
    Luck.objects.bulk_create(kept, update_conflicts=True, unique_fields=["game"], update_fields=fields)


def counted(player_id: int) -> QuerySet[Luck]:
    """In the order played. Once staff have released a player's run of luck, the count starts again."""
    return Luck.objects.filter(game__player=player_id, is_excused=False).order_by("game__started_at", "pk")


def total(games: QuerySet[Luck]) -> float:
    return luck.over_dailies(games.values_list("value", "game__deal__difficulty"))
