"""Entering and closing contests, whichever kind of competition owns them."""

from collections.abc import Iterable
from datetime import datetime

from django.db.models import Q

from games import snapshots
from games.models import Contest, Deal, Game
from live import hub, notices
from live.events import Changed
from players.models import Player


def enter(contest: Contest, player: Player, now: datetime) -> tuple[Game, bool]:
    """The player's one game in this contest, and whether it is new. A new game's clock starts now."""
    fields = {"deal_id": contest.deal_id, "started_at": max(now, contest.opens_at)}
    game, new = Game.objects.get_or_create(contest=contest, player=player, replaced_by=None, defaults=fields)
    if new:
        notices.wake(player.pk)
    return game, new


def enter_together(contest: Contest, player_ids: Iterable[int]) -> dict[int, Game]:
    """A game for each player, by the player's id. They all get their cards when the contest opens."""
    fields = {"contest": contest, "deal_id": contest.deal_id, "started_at": contest.opens_at}
    games = Game.objects.bulk_create(Game(player_id=player_id, **fields) for player_id in player_ids)
    for game in games:
        notices.wake(game.player_id)
    return {game.player_id: game for game in games}


def close(contest: Contest, now: datetime) -> None:
    """Close it early, which shows its seed and lets the solver help. If its time is already up, that time stays."""
    contest.closes_at = min(contest.closes_at, now)
    contest.save(update_fields=["closes_at"])
    for game_id in contest.games.values_list("pk", flat=True):
        hub.publish(Changed(snapshots.topic(game_id)))


def is_secret(seed: str, now: datetime) -> bool:
    """This goes by the seed alone, since a seed gives the same cards in practice and in other variants too."""
    return Deal.objects.filter(Q(contest__closes_at__gt=now) | Q(use=Deal.Use.SUPPLY), seed=seed).exists()
