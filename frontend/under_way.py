"""What a player has begun and can still go back to, in any kind of contest."""

from datetime import datetime
from typing import NamedTuple

from competitions.races.services import reading
from games.models import Claim, Game
from players.models import Player

MOST_OF_EACH = 6


class UnderWay(NamedTuple):
    variant: str
    what: str
    address: str


def of(player: Player, now: datetime) -> list[UnderWay]:
    """Races that have not started, then unfinished games in open contests, the soonest to close first."""
    games = Game.objects.filter(player=player, started_at__lte=now, contest__closes_at__gt=now)
    unfinished = games.filter(resigned_at=None, replaced_by=None, entrant__resigned_at=None).exclude(
        claims__status__in=(Claim.Status.PENDING, Claim.Status.VERIFIED)
    )
    rows = unfinished.order_by("contest__closes_at", "-started_at").values_list("pk", "deal__variant", "contest__kind")
    races = reading.not_started(player.pk, now)[:MOST_OF_EACH]
    return [UnderWay(race.variant, "race, not started yet", f"/races/{race.pk}") for race in races] + [
        UnderWay(variant, kind.replace("_", " "), f"/games/{game_id}") for game_id, variant, kind in rows[:MOST_OF_EACH]
    ]
