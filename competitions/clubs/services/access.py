"""Who may see and change a club. To anyone but a member, it does not exist."""

from collections.abc import Iterator
from contextlib import contextmanager
from uuid import UUID

from django.db import transaction
from django.db.models import QuerySet

from common.problems import Problem
from competitions.clubs.models import MEMBERS, Club, Member


def no_such_club() -> Problem:
    return Problem("not_found", "You are in no club at this address. Sign in, or ask its organiser for the link.")


def memberships(player_id: int | None) -> QuerySet[Member]:
    """The player's row in each of their clubs, with its `club`."""
    return Member.objects.filter(player=player_id or 0, role__in=MEMBERS).select_related("club", "player")


def members(club_id: UUID) -> QuerySet[Member]:
    """A club's present members, longest-standing first, without those who are suspended."""
    present = Member.objects.filter(club=club_id, role__in=MEMBERS, player__is_active=True)
    return present.select_related("player").order_by("joined_at", "pk")


def is_member(club_id: UUID, player_id: int | None) -> bool:
    return memberships(player_id).filter(club=club_id).exists()


def member(club_id: UUID, player_id: int | None) -> Member:
    """The player's row, with its `club`. An outsider gets the same 404 as for a club that does not exist."""
    found = memberships(player_id).filter(club=club_id).first()
    if found is None:
        raise no_such_club()
    return found


def organiser(club_id: UUID, player_id: int | None) -> Member:
    """As `member`, but a member who is no organiser gets a 403."""
    found = member(club_id, player_id)
    if not found.is_organiser:
        raise Problem("not_organiser", "Only an organiser of the club can do that.", status=403)
    return found


def require_owner(own: Member) -> None:
    if not own.is_owner:
        raise Problem("not_owner", "Only the club's owner can do that.", status=403)


def require_open(club: Club) -> None:
    if club.closed_at:
        raise Problem("club_closed", "This club has closed.", status=409)


@contextmanager
def locked(club_id: UUID) -> Iterator[Club]:
    """One change to a club at a time. A caller that also locks a player's row does that first."""
    with transaction.atomic():
        club = Club.objects.select_for_update().filter(pk=club_id).first()
        if club is None:
            raise no_such_club()
        yield club
