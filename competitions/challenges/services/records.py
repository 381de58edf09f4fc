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
    records: dict[int, Record] = {}
    for other in others.exclude(game__player=player).select_related("game__player"):
        record = records.setdefault(other.game.player_id, Record(other.game.player))
        place = places[other.game.contest_id or 0]
        record.won += place < other.place
        record.lost += place > other.place
        record.tied += place == other.place
    return sorted(records.values(), key=lambda record: -(record.won + record.lost + record.tied))
