"""From a closed lobby to a countdown."""

from datetime import datetime, timedelta

from django.conf import settings

from competitions.races.models import KIND, Entrant, Race
from games.models import Contest
from games.services import contests, pars, supply

from . import computers
from .locking import changing


def close_lobby(race: Race, entrants: list[Entrant], now: datetime) -> None:
    """Close the lobby of a locked race, and count down at once unless the supply of deals has run out."""
    race.lobby_closed = True
    starts_at = now + timedelta(seconds=settings.RACE_COUNTDOWN)
    ends_at = starts_at + timedelta(seconds=race.time_limit)
    players = {entrant.player_id: entrant for entrant in entrants if entrant.player_id}
    if deal := supply.take(race.variant, players=players):
        race.contest = Contest.objects.create(
            kind=KIND, key=str(race.pk), deal=deal, opens_at=starts_at, closes_at=ends_at
        )
        for player_id, game in contests.enter_together(race.contest, players).items():
            players[player_id].game = game
        Entrant.objects.bulk_update(players.values(), ["game"])
        # Pacers play the deal's line, which finding par shortens during the countdown.
        for game in race.contest.games.all()[:1]:
            pars.want(game)
        computers.ask(race.entrants.exclude(strength=""), now)
    race.save()


def deal_if_possible(race: Race, now: datetime) -> bool:
    """Try again for a race that is waiting for a deal. False if there is still none, which takes no lock."""
    if not supply.deals(race.variant).exists():
        supply.ask_for_more(race.variant, waiting=True)
        return False
    with changing(race.pk) as (race, entrants):
        if race.dealing:
            close_lobby(race, entrants, now)
    return not race.dealing
