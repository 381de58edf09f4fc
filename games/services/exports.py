"""A player's own games as JSON Lines, read a few at a time so that no database cursor stays open between chunks."""

from collections import defaultdict
from collections.abc import Iterator
from datetime import datetime
from typing import Any

from django.db.models import Q

from common.api import show
from common.downloads import json_lines
from games.models import Action, Claim, Game
from games.serializers import ActionSerializer, ClaimSerializer, StoredGameSerializer
from players.models import Player

GAMES_A_CHUNK = 10


def games(player: Player, now: datetime) -> Iterator[str]:
    """A player's own games with their actions and claims, oldest first."""
    every = player.games.filter(started_at__lte=now).select_related("deal", "contest").order_by("started_at", "pk")
    chunk = list(every[:GAMES_A_CHUNK])
    while chunk:
        yield json_lines(_games(chunk, now))
        last = chunk[-1]
        later = every.filter(Q(started_at__gt=last.started_at) | Q(pk__gt=last.pk), started_at__gte=last.started_at)
        chunk = list(later[:GAMES_A_CHUNK])


def _games(chunk: list[Game], now: datetime) -> Iterator[dict[str, Any]]:
    by_id = {game.pk: game for game in chunk}
    actions, claims = defaultdict(list), defaultdict(list)
    history = Action.objects.filter(game__in=by_id).order_by("game_id", "version")
    # There may be millions, so they go to JSON as they come from the database.
    for action in history.values("game_id", *ActionSerializer().fields):
        actions[action.pop("game_id")].append(action)
    for claim in Claim.objects.filter(game__in=by_id).order_by("received_at", "version"):
        claim.game = by_id[claim.game_id]
        claims[claim.game_id].append(show(ClaimSerializer, claim) | {"line": claim.line.split()})
    for game in chunk:
        seed = None if game.in_open_contest(now) else game.deal.seed
        yield show(StoredGameSerializer, game) | {"seed": seed, "actions": actions[game.pk], "claims": claims[game.pk]}
