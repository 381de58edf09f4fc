"""Head-to-head records: how often a player has placed above each of the people whom they have met in challenges."""

from dataclasses import dataclass

from competitions.challenges.models import FinalPlace
from players.models import Player

LATEST_CHALLENGES = 200


@dataclass
class Record:
    player: Player
    won: int = 0
    lost: int = 0
    tied: int = 0


def of(player: Player) -> list[Record]:
    """Over the player's latest challenges, the most often met first."""
    own = FinalPlace.objects.filter(game__player=player).order_by("-game__started_at")[:LATEST_CHALLENGES]
    # A guest who signed in may have left the account two places in one challenge. The better one counts.
    places = dict(sorted(own.values_list("game__contest", "place"), reverse=True))
    others = FinalPlace.objects.filter(game__contest__in=places, game__player__is_active=True, game__replaced_by=None)
    rows = list(others.exclude(game__player=player).values_list("game__player", "game__contest", "place"))
    records = {met.pk: Record(met) for met in Player.objects.filter(pk__in={row[0] for row in rows}).order_by("pk")}
    for player_id, contest_id, their_place in rows:
        if record := records.get(player_id):
            record.won += places[contest_id] < their_place
            record.lost += places[contest_id] > their_place
            record.tied += places[contest_id] == their_place
    return sorted(records.values(), key=lambda record: -(record.won + record.lost + record.tied))
