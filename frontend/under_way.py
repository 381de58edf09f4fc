"""What a player has begun and can still go back to, in any kind of contest."""

from datetime import datetime
from typing import NamedTuple

from competitions.races.services import reading
from competitions.tournaments.services.reading import awaited
from games.services import listing
from players.models import Player

MOST_OF_EACH = 6


class UnderWay(NamedTuple):
    variant: str
    what: str
    address: str


def of(player: Player, now: datetime) -> list[UnderWay]:
    """Races and tournament rounds that have not started, then unfinished games, the soonest to close first."""
    races = reading.not_started(player.pk, now)[:MOST_OF_EACH]
    games = listing.under_way(player.pk, now).filter(started_at__lte=now, entrant__resigned_at=None)[:MOST_OF_EACH]
    tournaments = awaited(player.pk, now)[:MOST_OF_EACH]
    return [
        *(UnderWay(race.variant, "race, not started yet", f"/races/{race.pk}") for race in races),
        *(UnderWay(each.variant, "tournament, coming up", each.link) for each in tournaments),
        *(UnderWay(game.deal.variant, game.mode.replace("_", " "), f"/games/{game.pk}") for game in games),
    ]
