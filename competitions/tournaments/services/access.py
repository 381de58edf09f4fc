"""Who may see, play in and change a tournament. A club's tournament does not exist for anyone but its members."""

from collections.abc import Iterator
from contextlib import contextmanager
from uuid import UUID

from django.db import transaction
from django.db.models import Q, QuerySet

from common.problems import Problem
from competitions.clubs.services import access as clubs
from competitions.tournaments.models import Entrant, Tournament
from live import hub
from live.events import Changed


def no_such_tournament() -> Problem:
    detail = "There is no tournament at this address. It may have been cancelled, or be for a club's members only."
    return Problem("not_found", detail)


def visible_to(player_id: int | None) -> QuerySet[Tournament]:
    own_clubs = clubs.memberships(player_id).values("club")
    return Tournament.objects.filter(Q(club=None) | Q(club__in=own_clubs)).select_related("maker", "club")


def find(tournament_id: UUID, player_id: int | None) -> Tournament:
    tournament = visible_to(player_id).filter(pk=tournament_id).first()
    if tournament is None:
        raise no_such_tournament()
    return tournament


def is_host(tournament: Tournament, player_id: int | None) -> bool:
    """A club's tournament belongs to its organisers, and any other to its maker."""
    if tournament.club_id:
        own = clubs.memberships(player_id).filter(club=tournament.club_id).first()
        return bool(own and own.is_organiser)
    return player_id is not None and player_id == tournament.maker_id


def eligible(tournament: Tournament) -> QuerySet[Entrant]:
    """The entrants who may still earn points. Since joining, one may have been suspended, or left the club."""
    entrants = tournament.entrants.filter(second=False, player__is_active=True)
    if not tournament.bots:
        # A guest can join, and then sign up as a bot.
        entrants = entrants.filter(Q(player__is_bot=False) | Q(player=tournament.maker_id or 0))
    if tournament.club_id:
        entrants = entrants.filter(player__in=clubs.members(tournament.club_id).values("player"))
    return entrants


@contextmanager
def locked(tournament_id: UUID) -> Iterator[Tournament]:
    """One change to a tournament at a time. A caller that also locks players' rows does that first."""
    with transaction.atomic():
        tournament = Tournament.objects.select_for_update().filter(pk=tournament_id).first()
        if tournament is None:
            raise no_such_tournament()
        yield tournament


def topic(tournament_id: UUID) -> str:
    return f"tournament.{tournament_id.hex}"


def tell_viewers(tournament_id: UUID) -> None:
    hub.publish(Changed(topic(tournament_id)))
