"""What is waiting for a player, in any kind of contest."""

from datetime import datetime
from typing import NamedTuple

from competitions.clubs.models import Club
from competitions.clubs.services.reading import with_deals_to_start
from competitions.races.services import reading
from competitions.tournaments.services.reading import awaited
from games.engine import VARIANTS
from games.services import listing
from players.models import Player

MOST_OF_EACH = 6
MOST_CLUBS_NAMED = 2
NAMES = {"club": "club game", "ladder": "ladder game"}
"""For a kind whose own name does not say that it is a game."""


class UnderWay(NamedTuple):
    title: str
    what: str
    address: str


def of(player: Player, now: datetime) -> list[UnderWay]:
    """Races and tournament rounds to come, then unfinished games, the soonest to close first, then clubs' new deals."""
    races = reading.not_started(player.pk, now)[:MOST_OF_EACH]
    games = listing.under_way(player.pk, now).filter(started_at__lte=now, entrant__resigned_at=None)[:MOST_OF_EACH]
    tournaments = awaited(player.pk, now)[:MOST_OF_EACH]
    return [
        *(UnderWay(VARIANTS[race.variant].title, "race, not started yet", f"/races/{race.pk}") for race in races),
        *(UnderWay(each.name, "is coming up", each.link) for each in tournaments),
        *(
            UnderWay(VARIANTS[game.deal.variant].title, NAMES.get(game.mode, game.mode), f"/games/{game.pk}")
            for game in games
        ),
        *_of_clubs(list(with_deals_to_start(player.pk, now))),
    ]


def _of_clubs(clubs: list[Club]) -> list[UnderWay]:
    if len(clubs) > MOST_CLUBS_NAMED:
        return [UnderWay(f"{len(clubs)} clubs", "have a deal for you", "/clubs")]
    return [UnderWay(club.name, "has a deal for you", club.link) for club in clubs]
