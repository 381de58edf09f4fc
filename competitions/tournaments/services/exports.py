"""The tournaments' part of a player's download."""

from collections.abc import Iterator
from typing import Any

from common.api import show
from competitions.tournaments.api.serializers import TournamentEntrySerializer, TournamentTermsSerializer
from players.models import Player

ROWS_A_CHUNK = 100


def records(player: Player) -> Iterator[dict[str, Any]]:
    for tournament in player.tournaments_made.select_related("maker", "club").order_by("starts_at"):
        yield {"tournament_made": show(TournamentTermsSerializer, tournament)}
    entries = player.tournament_entries.select_related("tournament").prefetch_related("results__round").order_by("pk")
    # Each chunk is a query of its own, so that no cursor stays open while a slow download goes on.
    after = 0
    while chunk := list(entries.filter(pk__gt=after)[:ROWS_A_CHUNK]):
        yield from ({"tournament_entry": show(TournamentEntrySerializer, entry)} for entry in chunk)
        after = chunk[-1].pk
