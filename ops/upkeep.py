"""Deleting what nobody will come back for."""

from datetime import datetime, timedelta

from django.contrib.sessions.models import Session
from django.db import transaction
from django.db.models import Exists, OuterRef, Q

from games.models import Action, Claim, Game
from players.models import Player
from players.services import delete_player

ABANDONED_AFTER = timedelta(days=90)
GUESTS_PER_STEP = 200


def delete_abandoned_guests(now: datetime) -> bool:
    """Delete some guests who have no win, no recent play and no contest but dailies. True if there may be more."""
    long_ago = now - ABANDONED_AFTER
    games = Game.objects.filter(player=OuterRef("pk"))
    abandoned = Player.objects.filter(
        ~Exists(games.filter(Q(started_at__gt=long_ago) | Q(contest__isnull=False, contest__daily=None))),
        ~Exists(Claim.objects.filter(game__player=OuterRef("pk")).exclude(status=Claim.Status.REJECTED)),
        ~Exists(Action.objects.filter(game__player=OuterRef("pk"), at__gt=long_ago)),
        username=None,
        joined_at__lt=long_ago,
    )
    guests = list(abandoned[:GUESTS_PER_STEP])
    for guest in guests:
        with transaction.atomic():
            # Asked again under the lock, in case the guest has just come back or chosen a name.
            if abandoned.select_for_update().filter(pk=guest.pk).first():
                delete_player(guest)
    return len(guests) == GUESTS_PER_STEP


def delete_expired_sessions(now: datetime) -> None:
    Session.objects.filter(expire_date__lt=now).delete()
