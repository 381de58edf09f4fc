"""Locking the players whose games are about to be decided."""

from collections.abc import Collection
from uuid import UUID

from django.db.models import F

from players.models import Player


def lock(game_ids: Collection[UUID]) -> dict[UUID, Player]:
    """Each game's player, locked in order of id. A game that has been deleted is left out."""
    players = Player.objects.filter(games__in=game_ids).annotate(game_id=F("games")).order_by("pk")
    locking = players.select_for_update(of=["self"], no_key=True)
    # If a guest signed in while we waited, the guest's row is gone and a second look finds the account.
    return {player.game_id: player for player in list(locking) or locking.all()}
