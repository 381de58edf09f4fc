"""Making a race, and who is in it."""

from datetime import datetime, timedelta
from uuid import UUID

from django.db import transaction

from common import limits
from common.problems import Problem
from competitions.races.models import FEWEST_PLAYERS, MOST_PLAYERS, USUAL_TIME_LIMIT, Entrant, Race, Ticket
from games.services import supply
from players.models import Player

from . import starting
from .locking import changing, own_seat, seat_of

PATIENCE_WITH_THE_HOST = timedelta(minutes=3)


def create(*, player: Player, variant: str, time_limit: int = USUAL_TIME_LIMIT, now: datetime) -> Race:
    limits.spend("races", player.pk)
    with transaction.atomic():
        race = Race.objects.create(variant=variant, time_limit=time_limit, created_at=now)
        seat(race, [], now, player=player)
    supply.ask_for_more(variant)
    return race


def join(race_id: UUID, *, player: Player, now: datetime) -> None:
    """Joining again changes nothing. A rematch starts by itself once everyone is back."""
    with changing(race_id) as (race, entrants):
        if seat_of(entrants, player.pk):
            return
        seat(race, entrants, now, player=player)
        if race.previous_id and len(entrants) >= FEWEST_PLAYERS and not awaited(race, entrants):
            starting.close_lobby(race, entrants, now)


def awaited(race: Race, entrants: list[Entrant]) -> list[Entrant]:
    """For a rematch that is still a lobby: those of the last race who have not joined it."""
    if race.lobby_closed or not race.previous_id:
        return []
    before = Entrant.objects.filter(race_id=race.previous_id, player__isnull=False, replaced=False)
    return [entrant for entrant in before.select_related("player") if not seat_of(entrants, entrant.player_id)]


def show_nickname(*, guest: Player) -> None:
    """Tell the guest's unfinished races of its new nickname."""
    for race_id in guest.entrants.filter(race__finished=False).order_by("race_id").values_list("race_id", flat=True):
        with changing(race_id) as (race, _):
            race.entrants.filter(player=guest).update(old_name="")


def seat(
    race: Race,
    entrants: list[Entrant],
    now: datetime,
    *,
    player: Player | None = None,
    pace: int | None = None,
    strength: str = "",
) -> None:
    """Give a player or a computer the first free seat of a locked race, and add it to `entrants`."""
    _refuse_if_closed(race)
    free = set(range(1, MOST_PLAYERS + 1)) - {entrant.seat for entrant in entrants}
    if not free:
        raise Problem("race_full", f"This race has {MOST_PLAYERS} players already. You can watch it.", status=409)
    entrants.append(race.entrants.create(seat=min(free), player=player, pace=pace, strength=strength, joined_at=now))


def add_computer(race_id: UUID, *, player: Player, pace: int | None = None, strength: str = "", now: datetime) -> None:
    with changing(race_id) as (race, entrants):
        _refuse_unless_host(entrants, player)
        seat(race, entrants, now, pace=pace, strength=strength)


def remove_computer(race_id: UUID, *, player: Player, number: int) -> None:
    with changing(race_id) as (race, entrants):
        _refuse_unless_host(entrants, player)
        _refuse_if_closed(race)
        computer = next((entrant for entrant in entrants if entrant.seat == number and entrant.is_computer), None)
        if computer is None:
            raise Problem("not_found", "There is no computer in this seat.")
        computer.delete()


def leave(race_id: UUID, *, player: Player) -> None:
    with changing(race_id) as (race, entrants):
        if entrant := seat_of(entrants, player.pk):
            if race.starts_at:
                raise Problem("race_started", "This race has started, so the way out is to resign.", status=409)
            unseat(race, entrants, entrant)


def unseat(race: Race, entrants: list[Entrant], entrant: Entrant) -> None:
    """Take a player out of a locked race that has no deal yet. A race that this leaves empty is deleted."""
    Ticket.objects.filter(pk=entrant.player_id or 0, race=race).delete()
    entrants.remove(entrant)
    entrant.delete()
    if race.quick or host(entrants) is None:
        race.delete()
    elif len(entrants) < FEWEST_PLAYERS:
        race.lobby_closed = False
        race.save()


def start(race_id: UUID, *, player: Player, now: datetime) -> None:
    """Starting again changes nothing."""
    with changing(race_id) as (race, entrants):
        if not may_start(entrants, own_seat(entrants, player.pk), now):
            raise Problem("forbidden", "Only the race's host can start it.")
        if race.lobby_closed:
            return
        if len(entrants) < FEWEST_PLAYERS:
            raise Problem("too_few_players", "A race needs two players. Share its link, or add a computer.", status=409)
        starting.close_lobby(race, entrants, now)


def rematch(race_id: UUID, *, player: Player, now: datetime) -> UUID:
    """Join the race that follows this one, making it if the player is the first to ask."""
    with changing(race_id) as (race, entrants):
        if not (own_seat(entrants, player.pk).stopped or race.time_is_up(now)):
            raise Problem("still_racing", "Finish this race, or resign, before asking for a rematch.", status=409)
        following = Race.objects.filter(previous=race).first()
        if following is None:
            limits.spend("races", player.pk)
            following = Race.objects.create(
                variant=race.variant, time_limit=race.time_limit, previous=race, created_at=now
            )
            computers: list[Entrant] = []
            for entrant in entrants:
                if entrant.is_computer:
                    seat(following, computers, now, pace=entrant.pace, strength=entrant.strength)
        join(following.pk, player=player, now=now)
    return following.pk


def host(entrants: list[Entrant]) -> Entrant | None:
    """The player who has been in the race longest. So when the host leaves, the next to have joined takes over."""
    return min((entrant for entrant in entrants if entrant.player_id), key=lambda entrant: entrant.pk, default=None)


def may_start(entrants: list[Entrant], entrant: Entrant, now: datetime) -> bool:
    """Some time after the last join anyone may start, so that a host who has gone away holds nobody up."""
    return entrant == host(entrants) or now >= max(other.joined_at for other in entrants) + PATIENCE_WITH_THE_HOST


def _refuse_unless_host(entrants: list[Entrant], player: Player) -> None:
    if own_seat(entrants, player.pk) != host(entrants):
        raise Problem("forbidden", "Only the race's host chooses its computers.")


def _refuse_if_closed(race: Race) -> None:
    if race.lobby_closed:
        raise Problem("race_started", "This race has started. You can watch it.", status=409, race=str(race.pk))
