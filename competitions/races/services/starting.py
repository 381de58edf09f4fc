"""From a closed lobby to a countdown."""

from datetime import datetime, timedelta

from django.conf import settings

from competitions.races.models import Entrant, Race
from games.models import Deal, Game
from games.services import pars, stock

from .locking import changing


def call(race: Race, entrants: list[Entrant], now: datetime) -> None:
    """Close the lobby of a locked race, and count down at once unless the stock of deals has run out."""
    race.called = True
    starts_at = now + timedelta(seconds=settings.RACE_COUNTDOWN)
    ends_at = starts_at + timedelta(seconds=race.time_limit)
    if deal := stock.take(race.variant, use=Deal.Use.CONTEST, secret_until=ends_at):
        race.deal, race.starts_at, race.ends_at = deal, starts_at, ends_at
        contest = {"deal": deal, "mode": Game.Mode.RACE, "race": race.pk, "started_at": starts_at, "closes_at": ends_at}
        players = {entrant.player_id: entrant for entrant in entrants if entrant.player_id}
        for game in Game.objects.bulk_create(Game(player_id=player_id, **contest) for player_id in players):
            players[game.player_id].game = game
        Entrant.objects.bulk_update(players.values(), ["game"])
        # Pacers play the deal's line, which finding par shortens during the countdown.
        pars.want(deal, player_id=next(iter(players), 0))
    race.save()


def deal_if_possible(race: Race, now: datetime) -> bool:
    """Try again for a race that is waiting for a deal. False if there is still none, which takes no lock."""
    if not stock.shelf(race.variant).exists():
        stock.ask_for_more(race.variant)
        return False
    with changing(race.pk) as (race, entrants):
        if race.dealing:
            call(race, entrants, now)
    return True
