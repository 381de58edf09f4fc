"""Making a club, changing it and closing it."""

from datetime import datetime
from typing import Any
from uuid import UUID

from django.db import transaction

from common import limits
from common.problems import Problem
from competitions import time_zones
from competitions.clubs.models import NAME_LENGTH, WEEKDAYS, Club, Role, new_invite
from live import notices
from players import names
from players.models import Player
from players.services import lock_caller

from . import access, dealing, membership

DECIDE_THE_DEALS = ("variants", "days", "level", "scoring", "time_zone")


def create(*, player: Player, now: datetime, **settings: Any) -> Club:
    if player.is_guest:
        raise Problem("account_needed", "Create an account first, so that you cannot lose the club.", status=403)
    settings = _cleaned(settings)
    limits.spend("clubs", player.pk)
    with transaction.atomic():
        lock_caller(player)
        membership.require_room_to_own(player)
        membership.require_room_to_join(player)
        club = Club.objects.create(**settings, created_at=now, visited_at=now)
        club.members.create(player=player, role=Role.OWNER, joined_at=now)
        dealing.deal_soon(club, now)
    return club


def change(club_id: UUID, *, player: Player, now: datetime, **settings: Any) -> None:
    """A deal that somebody has started stays as it is. Every other follows the new settings."""
    with access.locked(club_id) as club:
        access.organiser(club_id, player.pk)
        access.require_open(club)
        changed = {name: value for name, value in _cleaned(settings).items() if getattr(club, name) != value}
        limits.spend("clubs", player.pk)
        Club.objects.filter(pk=club_id).update(**changed, visited_at=now)
        if changed.keys() & DECIDE_THE_DEALS:
            dealing.give_back_unseen(club, now)
        dealing.deal_soon(club, now)


def replace_invite(club_id: UUID, *, player: Player) -> None:
    with access.locked(club_id) as club:
        access.organiser(club_id, player.pk)
        access.require_open(club)
        Club.objects.filter(pk=club_id).update(invite=new_invite())


def close(club_id: UUID, *, player: Player, now: datetime) -> None:
    with access.locked(club_id) as club:
        access.require_owner(access.member(club_id, player.pk))
        if not club.closed_at:
            membership.shut(club, now)
            others = access.members(club_id).exclude(player=player).values_list("player", flat=True)
            notices.send_to_all(others, f"{club.name} has closed. Its results stay on its page.", club.link)


def _cleaned(settings: dict[str, Any]) -> dict[str, Any]:
    cleaned = dict(settings)
    if "name" in settings:
        cleaned["name"] = names.clean(settings["name"], field="name", spaces=True, max_length=NAME_LENGTH)
    if "variants" in settings:
        cleaned["variants"] = list(dict.fromkeys(settings["variants"]))
    if "days" in settings:
        cleaned["days"] = [day for day in WEEKDAYS if day in settings["days"]]
    if "level" in settings:
        cleaned["level"] = settings["level"] or ""
    if "time_zone" in settings:
        cleaned["time_zone"] = time_zones.named(settings["time_zone"])
    return cleaned
