"""The ladder's part of a player's download."""

from collections.abc import Iterator
from typing import Any

from common.api import show
from competitions.ladder.serializers import LadderGameSerializer, LadderRatingSerializer
from players.models import Player

from . import reading

GAMES_A_CHUNK = 200


def records(player: Player) -> Iterator[dict[str, Any]]:
    """Each chunk is a query of its own, so that no cursor stays open while a slow download goes on."""
    for own in reading.ratings_of(player):
        yield {"ladder_rating": show(LadderRatingSerializer, own)}
    games = reading.games_of(player.pk).order_by("pk")
    chunk = list(games[:GAMES_A_CHUNK])
    while chunk:
        yield from ({"ladder_game": show(LadderGameSerializer, game)} for game in chunk)
        chunk = list(games.filter(pk__gt=chunk[-1].pk)[:GAMES_A_CHUNK])
