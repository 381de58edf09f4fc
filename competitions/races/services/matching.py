"""Quick match. Players are paired while one of them enters or asks for news, so pairing waits for no worker."""

from datetime import datetime, timedelta

from django.db import transaction

from common import limits
from common.problems import Problem
from competitions.races.models import Entrant, Race, Ticket
from games.services import supply
from leaderboard.services import ratings
from live import hub
from live.events import Changed
from players.models import Player

from . import lobbies, starting

GAP_AT_FIRST = 100
GAP_MORE_A_SECOND = 25
ABSENT_AFTER = timedelta(seconds=6)
BETWEEN_SAVES_OF_SEEN_AT = timedelta(seconds=2)
MOST_CONSIDERED = 200


def topic(player_id: int) -> str:
    return f"ticket.{player_id}"


def enter(*, player: Player, variant: str, now: datetime) -> Ticket:
    """Entering again keeps the time waited, and a player still in a quick match of this variant is sent back to it."""
    with transaction.atomic():
        rating = ratings.of(player.pk, variant).rating
        fresh = {"variant": variant, "rating": rating, "entered_at": now, "seen_at": now, "race": None}
        ticket, new = Ticket.objects.select_for_update().get_or_create(player=player, defaults=fresh)
        if not (new or _is_in_use(ticket, variant, now)):
            Ticket.objects.filter(pk=player.pk).update(**fresh)
            new = True
        if new:
            limits.spend("races", player.pk)
            supply.ask_for_more(variant)
    # Only once the ticket is committed, so that of two who enter at once at least one sees the other.
    return check(player=player, now=now)


def check(*, player: Player, now: datetime) -> Ticket:
    """As `search`, for a player who has asked and so gets the answer."""
    ticket = search(player=player, now=now)
    return _told(ticket) if ticket.race_id else ticket


def search(*, player: Player, now: datetime) -> Ticket:
    """The player's ticket, after looking for an opponent. Searching also shows that the player is still there."""
    ticket = _ticket_of(player)
    if ticket.race_id:
        return ticket
    if now - ticket.seen_at >= BETWEEN_SAVES_OF_SEEN_AT:
        Ticket.objects.filter(pk=player.pk).update(seen_at=now)
    for opponent in _opponents(ticket, player, now):
        _pair(ticket, opponent, now)
        ticket = _ticket_of(player)
        if ticket.race_id:
            break
    return ticket


def _told(ticket: Ticket) -> Ticket:
    """From here on the player knows of the race, so staying away costs rating."""
    Entrant.objects.filter(race=ticket.race_id, player=ticket.pk, unaware=True).update(unaware=False)
    return ticket


def leave(*, player: Player) -> None:
    Ticket.objects.filter(pk=player.pk, race=None).delete()
    hub.publish(Changed(topic(player.pk)))
    if race_id := Ticket.objects.filter(pk=player.pk, race__finished=False).values_list("race_id", flat=True).first():
        raise Problem("race_started", "You have been matched already.", status=409, race=str(race_id))


def take_computer(*, player: Player, pace: int | None = None, strength: str = "", now: datetime) -> Ticket:
    """Race a computer instead of waiting on, unless an opponent turned up first."""
    with transaction.atomic():
        ticket = _ticket_of(player, lock=True)
        if ticket.race_id:
            return _told(ticket)
        if not ticket.pacer_offered:
            raise Problem("too_soon", "Wait a little longer, and you will be offered a computer.", status=409)
        ticket.race = _start_race([ticket], now, pace=pace, strength=strength)
    return ticket


def _ticket_of(player: Player, *, lock: bool = False) -> Ticket:
    ticket = (Ticket.objects.select_for_update() if lock else Ticket.objects).filter(pk=player.pk).first()
    if ticket is None:
        raise Problem("not_found", "You are no longer looking for an opponent. Start a new search to go on.")
    return ticket


def _is_in_use(ticket: Ticket, variant: str, now: datetime) -> bool:
    if ticket.variant != variant:
        return False
    if ticket.race_id is None:
        return now - ticket.seen_at < ABSENT_AFTER
    entrant = Entrant.objects.filter(race_id=ticket.race_id, player_id=ticket.pk).select_related("race").first()
    return entrant is not None and not (entrant.stopped or entrant.race.time_is_up(now))


def _opponents(ticket: Ticket, player: Player, now: datetime) -> list[Ticket]:
    """Those near enough in rating, nearest first. The gap allowed grows with the longer of the two waits."""
    present = Ticket.objects.filter(variant=ticket.variant, race=None, seen_at__gt=now - ABSENT_AFTER)
    alike = present.filter(player__is_bot=player.is_bot, player__is_active=True).exclude(pk=ticket.pk)

    def gap(other: Ticket) -> float:
        return abs(other.rating - ticket.rating)

    def allowed(other: Ticket) -> float:
        return GAP_AT_FIRST + GAP_MORE_A_SECOND * (now - min(ticket.entered_at, other.entered_at, now)).total_seconds()

    longest_waiting = alike.order_by("entered_at")[:MOST_CONSIDERED]
    return sorted((other for other in longest_waiting if gap(other) <= allowed(other)), key=gap)


def _pair(ticket: Ticket, opponent: Ticket, now: datetime) -> None:
    with transaction.atomic():
        # Locked in one order, so that two who find each other at once make one race and no deadlock.
        free = Ticket.objects.filter(pk__in=[ticket.pk, opponent.pk], variant=ticket.variant, race=None)
        both = list(free.select_for_update().order_by("pk"))
        if len(both) == 2:
            _start_race(both, now)


def _start_race(tickets: list[Ticket], now: datetime, *, pace: int | None = None, strength: str = "") -> Race:
    players = [ticket.player for ticket in sorted(tickets, key=lambda ticket: ticket.entered_at)]
    rated = len(players) > 1 and not any(player.is_guest for player in players)
    race = Race.objects.create(variant=tickets[0].variant, quick=True, rated=rated, created_at=now)
    entrants: list[Entrant] = []
    for player in players:
        lobbies.seat(race, entrants, now, player=player)
        hub.publish(Changed(topic(player.pk)))
    if pace or strength:
        lobbies.seat(race, entrants, now, pace=pace, strength=strength)
    starting.close_lobby(race, entrants, now)
    race.entrants.update(unaware=rated)
    Ticket.objects.filter(player__in=players).update(race=race)
    return race
