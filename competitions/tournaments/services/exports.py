"""The tournaments' part of a player's download."""

from collections.abc import Iterator
from typing import Any

from common.api import show
from common.downloads import in_chunks
from competitions.tournaments.api.serializers import TournamentEntrySerializer, TournamentTermsSerializer
from players.models import Player


def records(player: Player) -> Iterator[dict[str, Any]]:
    for tournament in player.tournaments_made.select_related("maker", "club").order_by("starts_at"):
        yield {"tournament_made": show(TournamentTermsSerializer, tournament)}
    entries = player.tournament_entries.select_related("tournament").prefetch_related("results__round")
    for chunk in in_chunks(entries):
        yield from ({"tournament_entry": show(TournamentEntrySerializer, entry)} for entry in chunk)
