"""What players can say to each other in a race. The phrases are fixed, so there is nothing to moderate."""

from datetime import datetime, timedelta
from uuid import UUID

from players.models import Player

from .locking import changing, own_seat

BETWEEN_REACTIONS = timedelta(seconds=2)


def react(race_id: UUID, *, player: Player, reaction: str, now: datetime) -> None:
    """One that comes too soon after the player's last is dropped, so that nobody can pester an opponent."""
    with changing(race_id) as (_, entrants):
        entrant = own_seat(entrants, player.pk)
        if entrant.reacted_at is None or now >= entrant.reacted_at + BETWEEN_REACTIONS:
            entrant.reaction, entrant.reacted_at = reaction, now
            entrant.save(update_fields=["reaction", "reacted_at"])
