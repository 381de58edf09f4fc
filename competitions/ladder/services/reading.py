"""A player's ladder games and ratings."""

from datetime import datetime
from typing import Any
from uuid import UUID

from django.db.models import QuerySet

from common.problems import Problem
from competitions.ladder.models import LadderGame, LadderRating
from games.engine import VARIANTS
from players.models import Player

from . import ending

MOST_CHARTED = 200


def games_of(player_id: int) -> QuerySet[Any]:
    """Newest first, with all that `LadderGameSerializer` shows."""
    games = LadderGame.objects.filter(player=player_id).select_related("game__deal__ladder_measurement")
    return ending.with_last_move(games).defer("game__deal__line").order_by("-started_at")


def games_now(player_id: int, variant: str, now: datetime) -> QuerySet[Any]:
    """As `games_of`, in one variant, after ending the open game if it is over."""
    ending.catch_up(LadderGame.objects.filter(player=player_id, variant=variant), now)
    return games_of(player_id).filter(variant=variant)


def game(game_id: UUID, *, player_id: int, now: datetime) -> LadderGame:
    ending.catch_up(LadderGame.objects.filter(pk=game_id, player=player_id), now)
    found = games_of(player_id).filter(pk=game_id).first()
    if found is None:
        raise Problem("not_found", "You have no ladder game with this id.")
    return found


def ratings_of(player: Player) -> list[LadderRating]:
    """The most played first."""
    return list(player.ladder_ratings.filter(games__gt=0, variant__in=VARIANTS).order_by("-games", "pk"))


def history(own: LadderRating) -> list[LadderGame]:
    """The latest games that counted towards a rating, oldest first."""
    counted = LadderGame.objects.filter(player=own.player_id, variant=own.variant, rating__isnull=False)
    return list(counted.order_by("-started_at")[:MOST_CHARTED])[::-1]
