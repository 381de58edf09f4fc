"""Accounts and their wins, stored as a worker would have left them, without playing each game."""

from datetime import timedelta
from uuid import uuid4

from django.utils import timezone

from games.models import Claim, Game
from leaderboard.services import ratings, results
from players.models import Player, name_key


def plant_players(*names, **fields):
    """The names are not checked, and the accounts have no password."""
    fields = {"joined_at": timezone.now() - timedelta(days=400)} | fields
    return Player.objects.bulk_create(Player(username=name, name_key=name_key(name), **fields) for name in names)


def plant_wins(daily, wins, *, line=None):
    """`wins` maps each player to a number of moves. The line is the daily's own unless one is given."""
    opened = daily.contest.opens_at
    games = Game.objects.bulk_create(
        Game(player=player, deal=daily.deal, started_at=opened, contest=daily.contest) for player in wins
    )
    verified = {"status": "verified", "ranked": True, "timed": True, "line": " ".join(line or daily.deal.line.split())}
    Claim.objects.bulk_create(
        Claim(
            game=game, moves=moves, received_at=opened + timedelta(seconds=200 + game.player_id * 97 % 900), **verified
        )
        for game, moves in zip(games, wins.values(), strict=True)
    )
    for player in wins:
        results.update(player, [daily])


def plant_race(variant, *players):
    """A rated race that ended in this order."""
    places = {player.pk: place for place, player in enumerate(players, 1)}
    ratings.record(race_id=uuid4(), variant=variant, places=places, at=timezone.now())
