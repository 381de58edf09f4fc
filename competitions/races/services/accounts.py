"""What becomes of a player's races when a guest signs in, or an account is deleted."""

from datetime import datetime

from competitions.races.models import Entrant
from games.services import merging
from players.models import Player

from . import lobbies, placing
from .locking import changing, seat_of


def hand_over(*, guest: Player, account: Player, now: datetime) -> None:
    """Where both are in one race, a lobby keeps the account's seat, and a started race the better of the two."""
    for race_id in guest.entrants.order_by("race_id").values_list("race_id", flat=True):
        with changing(race_id) as (race, entrants):
            guests, own = seat_of(entrants, guest.pk), seat_of(entrants, account.pk)
            if guests is None:
                continue
            if own and race.starts_at is None:
                lobbies.unseat(race, entrants, guests)
                continue
            if own:
                better, worse = sorted((own, guests), key=lambda entrant: placing.standing_now(race, entrant))
                if better.game:
                    merging.keep(better.game)
                worse.replaced = True
                worse.save(update_fields=["replaced"])
                placing.withdraw(race, entrants, worse, now)
            Entrant.objects.filter(pk=guests.pk).update(player=account)


def remove(*, player: Player, now: datetime) -> None:
    """The player leaves its lobbies and resigns its races. Its placings stay, without its name or its moves."""
    for race_id in player.entrants.filter(race__finished=False).order_by("race_id").values_list("race_id", flat=True):
        with changing(race_id) as (race, entrants):
            if entrant := seat_of(entrants, player.pk):
                if race.starts_at:
                    placing.withdraw(race, entrants, entrant, now)
                else:
                    lobbies.unseat(race, entrants, entrant)
    player.entrants.update(line="")
