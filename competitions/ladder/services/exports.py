"""The ladder's part of a player's download."""

from collections.abc import Iterator
from typing import Any

from common.api import show
from common.downloads import in_chunks
from competitions.ladder.serializers import LadderGameSerializer, LadderRatingSerializer
from players.models import Player

from . import reading


def records(player: Player) -> Iterator[dict[str, Any]]:
    for own in reading.ratings_of(player):
        yield {"ladder_rating": show(LadderRatingSerializer, own)}
    for chunk in in_chunks(reading.games_of(player.pk)):
        yield from ({"ladder_game": show(LadderGameSerializer, game)} for game in chunk)
