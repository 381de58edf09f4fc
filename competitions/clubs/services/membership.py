"""Joining and leaving a club, and what organisers decide about its members."""

from datetime import datetime
from uuid import UUID

from django.db import transaction
from django.utils.crypto import constant_time_compare

from common import limits
from common.problems import Problem
from competitions.clubs.models import (
    MEMBERS_AND_WAITING,
    MOST_CLUBS_JOINED,
    MOST_CLUBS_OWNED,
    MOST_MEMBERS,
    ORGANISERS,
    Club,
    Member,
    Role,
)
from games.models import Game
from live import notices
from players.models import Player
from players.services import lock_caller

from . import access, dealing, voiding

GIVEN_ROLES = (Role.OWNER, Role.ORGANISER, Role.MEMBER, Role.REMOVED)
_NEWS_OF_A_ROLE = {
    Role.OWNER: "You are now the owner of {}.",
    Role.ORGANISER: "You are now an organiser of {}.",
    Role.MEMBER: "You are now a member of {}.",
    Role.REMOVED: "An organiser removed you from {}.",
}


def invited_to(club_id: UUID, invite: str) -> Club:
    """The open club that this link leads to."""
    club = Club.objects.filter(pk=club_id, closed_at=None).first()
    if club is None or not constant_time_compare(club.invite, invite):
        raise Problem("not_found", "This link leads to no club. It may have been replaced, so ask for the new one.")
    return club


def join(club_id: UUID, *, player: Player, invite: str, now: datetime) -> Member:
    """The player's row, which is `waiting` if an organiser must admit them. Joining twice changes nothing."""
    limits.spend("clubs", player.pk)
    invited_to(club_id, invite)
    with transaction.atomic():
        lock_caller(player)
        with access.locked(club_id):
            # Asked again under the lock, in case the link has just been replaced.
            club = invited_to(club_id, invite)
            own = club.members.filter(player=player).first() or Member(club=club, player=player)
            if own.role == Role.REMOVED:
                raise Problem("removed", "You were removed from this club. An organiser can undo that.", status=403)
            if own.role in MEMBERS_AND_WAITING:
                return own
            require_room_to_join(player)
            _require_room_in(club)
            own.joined_at = now
            set_role(own, Role.WAITING if club.needs_approval else Role.MEMBER, now)
            news = f"{player.name} {'asks to join' if club.needs_approval else 'joined'} {club.name}."
            organisers = access.members(club_id).filter(role__in=ORGANISERS).values_list("player", flat=True)
            notices.send_to_all(organisers, news, f"{club.link}/members", about=player)
            return own


def leave(club_id: UUID, *, player: Player, now: datetime) -> None:
    """Also withdraws a request to join. The club is deleted when its last member leaves."""
    with access.locked(club_id) as club:
        own = club.members.filter(player=player, role__in=MEMBERS_AND_WAITING).first()
        if own is None:
            raise access.no_such_club()
        if own.is_owner and not club.closed_at and access.members(club_id).exclude(pk=own.pk).exists():
            raise Problem("owner_needed", "Hand the club over to another member first, or close it.", status=409)
        set_role(own, Role.LEFT, now)
        if not Game.objects.filter(player=player, contest__club_deal__club=club).exists():
            own.delete()
        find_owner(club, now)


def decide(club_id: UUID, member_id: int, *, player: Player, role: str, now: datetime) -> Member:
    """Admit, promote, demote or remove somebody. Making another the owner leaves the present owner an organiser."""
    with access.locked(club_id) as club:
        own = access.organiser(club_id, player.pk)
        other = club.members.filter(pk=member_id, player__is_active=True).select_related("player").first()
        if other is None or (other.role == Role.LEFT and role != Role.REMOVED):
            raise Problem("not_found", "That player is not in the club.")
        if role not in GIVEN_ROLES:
            raise Problem("malformed", "There is no such role.")
        if other.role == role:
            return other
        if role != Role.REMOVED:
            access.require_open(club)
        _check_decision(own, other, role)
        if role == Role.OWNER:
            set_role(own, Role.ORGANISER, now)
        if other.role != Role.LEFT and other.pk != own.pk:
            turned_down = other.role == Role.WAITING and role == Role.REMOVED
            news = "You were not admitted to {}." if turned_down else _NEWS_OF_A_ROLE[Role(role)]
            notices.send(other.player_id, news.format(club.name), "/clubs" if role == Role.REMOVED else club.link)
        set_role(other, role, now)
        return other


def _check_decision(own: Member, other: Member, role: str) -> None:
    if role == Role.OWNER or (other.is_organiser and other.pk != own.pk):
        access.require_owner(own)
    if other.is_owner:
        raise Problem("owner_needed", "A club needs its owner. Hand it over to another member first.", status=409)
    if role in ORGANISERS and other.player.is_guest:
        raise Problem("account_needed", "A guest needs an account to become an organiser.", status=409)
    if role == Role.OWNER:
        require_room_to_own(other.player)
    if other.role == Role.REMOVED:
        _require_room_in(other.club)
        require_room_to_join(other.player)


def set_role(member: Member, role: str, now: datetime) -> None:
    """A game on an open deal counts only while its player is a member. The club must be locked."""
    was_member, member.role = member.is_member, role
    member.save()
    if was_member and not member.is_member:
        voiding.stop_counting(member, now)
    elif member.is_member and not was_member:
        voiding.count_again(member, now)


def find_owner(club: Club, now: datetime) -> None:
    """After a departure: pass an ownerless club on, close it if nobody can run it, and delete it if it is empty."""
    if not club.members.filter(role__in=(*ORGANISERS, Role.MEMBER)).exists():
        dealing.give_back_unseen(club, now)
        club.delete()
    elif not (club.closed_at or club.members.filter(role=Role.OWNER).exists() or promote_next(club, Role.OWNER, now)):
        shut(club, now)


def promote_next(club: Club, role: Role, now: datetime) -> bool:
    """Give the role to the longest-standing organiser, or else person with an account. False if there is none."""
    accounts = access.members(club.pk).exclude(player__username=None)
    chosen = accounts.filter(role=Role.ORGANISER).first() or accounts.filter(player__is_bot=False).first()
    if chosen:
        set_role(chosen, role, now)
        notices.send(chosen.player_id, _NEWS_OF_A_ROLE[role].format(club.name), club.link)
    return chosen is not None


def shut(club: Club, now: datetime) -> None:
    """No more deals and no more members. A deal that somebody has started runs to its end."""
    club.closed_at, club.next_deal_at = now, None
    club.save(update_fields=["closed_at", "next_deal_at"])
    club.members.filter(role=Role.WAITING).update(role=Role.LEFT)
    dealing.give_back_unseen(club, now)


def require_room_to_join(player: Player) -> None:
    if player.memberships.filter(role__in=MEMBERS_AND_WAITING).count() >= MOST_CLUBS_JOINED:
        detail = f"{player.name} is already in {MOST_CLUBS_JOINED} clubs, which is the most, and must leave one first."
        raise Problem("too_many_clubs", detail, status=409)


def require_room_to_own(player: Player) -> None:
    if player.memberships.filter(role=Role.OWNER, club__closed_at=None).count() >= MOST_CLUBS_OWNED:
        detail = f"{player.name} already owns {MOST_CLUBS_OWNED} clubs, which is the most. Close one or hand it over."
        raise Problem("too_many_clubs", detail, status=409)


def _require_room_in(club: Club) -> None:
    if club.members.filter(role__in=MEMBERS_AND_WAITING).count() >= MOST_MEMBERS:
        raise Problem("club_full", f"This club is full: a club has at most {MOST_MEMBERS} members.", status=409)
