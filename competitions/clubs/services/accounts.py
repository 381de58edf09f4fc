"""What becomes of a player's clubs when a guest signs in, or an account is suspended, exported or deleted."""

from collections.abc import Iterator
from datetime import datetime
from typing import Any

from django.db.models import QuerySet

from competitions.clubs.models import MEMBERS_AND_WAITING, ORGANISERS, Club, Member, Role, VoidGame
from players.models import Player

from . import access, membership, results, voiding


def hand_over(*, guest: Player, account: Player, now: datetime) -> None:
    """Where both have a part in one club, the account keeps its own, unless it had left or was only waiting."""
    for club_id in guest.memberships.order_by("club_id").values_list("club_id", flat=True):
        with access.locked(club_id) as club:
            guests, own = club.members.get(player=guest), club.members.filter(player=account).first()
            if own is None:
                club.members.filter(pk=guests.pk).update(player=account)
                continue
            if own.role == Role.LEFT or (own.role == Role.WAITING and guests.role != Role.LEFT):
                membership.set_role(own, guests.role, now)
            guests.delete()
            results.forget([club], account.pk)
            if own.is_member:
                voiding.count_again(own, now)
            else:
                # The guest's games are the account's by now, and a removal is not undone by joining as a guest.
                voiding.stop_counting(own, now)
                membership.find_owner(club, now)


def forget_results(player: Player) -> None:
    """A suspension hides the player's results and moves others up, and lifting it brings them back."""
    results.forget(list(_each_locked(player.memberships.all())), player.pk)


def stand_in_for(player: Player, now: datetime) -> None:
    """A suspended organiser keeps the role. If a club has no other, one of its members becomes an organiser too."""
    organised = player.memberships.filter(role__in=ORGANISERS, club__closed_at=None)
    for club in _each_locked(organised):
        if not access.members(club.pk).filter(role__in=ORGANISERS).exists():
            membership.promote_next(club, Role.ORGANISER, now)


def remove(player: Player, now: datetime) -> None:
    """The player's results go with their games. Each club that they owned passes to the next in line."""
    for club in _each_locked(player.memberships.all()):
        # Some of their games are gone by now, so there is no telling which deals they played.
        club.deals.update(kept_results=None)
        club.members.filter(player=player).delete()
        membership.find_owner(club, now)


def _each_locked(memberships: QuerySet[Member]) -> QuerySet[Club]:
    """Their clubs, locked in order of id until the caller's transaction ends."""
    return Club.objects.filter(pk__in=memberships.values("club")).order_by("pk").select_for_update()


def records(player: Player) -> Iterator[dict[str, Any]]:
    """For the player's own download, which has their club games too. A club that they are not in gives only its id."""
    for own in player.memberships.select_related("club").order_by("pk"):
        voids = VoidGame.objects.filter(game__player=player, deal__club=own.club_id)
        yield {
            "id": own.club_id,
            "name": own.club.name if own.role in MEMBERS_AND_WAITING else None,
            "role": own.role,
            "joined_at": own.joined_at,
            "void_games": list(voids.values_list("game", flat=True)),
        }
