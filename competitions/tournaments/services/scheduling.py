"""Scheduling a tournament, repeating it every week, and cancelling it."""

from datetime import UTC, datetime, timedelta
from typing import Any
from uuid import UUID

from django.db import transaction

from common import limits
from common.problems import Problem
from common.queue import enqueue
from competitions import time_zones
from competitions.clubs.services import access as clubs
from competitions.tournaments.models import MOST_SCHEDULED, NAME_LENGTH, Tournament
from live import notices
from players import names
from players.models import Player
from players.services import lock_caller

from . import access, entering

ADVANCE = "competitions.tournaments.tasks.advance"
WEEK = timedelta(weeks=1)
FURTHEST_AHEAD = timedelta(days=366)
# A start that has only just passed means "now", since a caller's clock is never quite the server's.
CLOCK_SLACK = timedelta(minutes=1)
MOST_EMPTY_WEEKS = 3
SAME_EVERY_WEEK = (
    *("name", "maker_id", "club_id", "variant", "level", "scoring", "round_count", "time_limit", "pause"),
    *("bots", "listed", "weekly", "time_zone", "series", "series_starts_at"),
)


def create(
    *,
    player: Player,
    name: str,
    starts_at: datetime,
    club: UUID | None = None,
    time_zone: str = "",
    now: datetime,
    **terms: Any,
) -> Tournament:
    """Schedule it, with its maker entered. A `starts_at` with no offset is on the clock of its time zone."""
    limits.spend("tournaments", player.pk)
    if player.is_guest:
        raise Problem("account_needed", "Create an account to schedule a tournament.", status=403)
    name = names.clean(name, field="name", spaces=True, max_length=NAME_LENGTH)
    tournament = Tournament(name=name, maker=player, created_at=now, due_at=now, **terms)
    if club:
        tournament.club, tournament.listed = clubs.organiser(club, player.pk).club, False
        clubs.require_open(tournament.club)
    tournament.time_zone = time_zones.named(time_zone or (tournament.club.time_zone if tournament.club else "UTC"))
    tournament.starts_at = tournament.series_starts_at = _checked_start(starts_at, tournament, now)
    with transaction.atomic():
        lock_caller(player)
        _require_room(tournament, player)
        entering.require_room_for(player)
        tournament.save(force_insert=True)
        tournament.entrants.create(player=player)
        if club:
            others = clubs.members(club).exclude(player=player).values_list("player", flat=True)
            notices.send_to_all(others, f"{tournament.club} has a new tournament: {name}.", tournament.link)
        enqueue(ADVANCE, str(tournament.pk))
    return tournament


def _checked_start(starts_at: datetime, tournament: Tournament, now: datetime) -> datetime:
    starts_at = starts_at if starts_at.tzinfo else starts_at.replace(tzinfo=tournament.zone)
    if starts_at < now - CLOCK_SLACK:
        raise Problem("malformed", "That time has already passed. Choose a later one.", field="starts_at")
    if starts_at > now + FURTHEST_AHEAD:
        raise Problem("malformed", "A tournament can be scheduled at most a year ahead.", field="starts_at")
    return starts_at.astimezone(UTC)


def _require_room(tournament: Tournament, maker: Player) -> None:
    others = tournament.club.tournaments.all() if tournament.club else maker.tournaments_made.filter(club=None)
    if others.filter(finished_at=None).count() >= MOST_SCHEDULED:
        whose = "This club has" if tournament.club else "You have"
        detail = f"{whose} {MOST_SCHEDULED} tournaments to come, which is the most. Cancel one, or let one finish."
        raise Problem("too_many_tournaments", detail, status=409)


def cancel(tournament_id: UUID, *, player: Player, now: datetime) -> None:
    """Delete a tournament that has not started. If it is weekly, no more weeks follow."""
    if not access.is_host(access.find(tournament_id, player.pk), player.pk):
        raise Problem("not_host", "Only the tournament's host can cancel it.", status=403)
    with access.locked(tournament_id) as tournament:
        if any(round.has_opened(now) for round in tournament.rounds.select_related("contest")):
            raise Problem("tournament_started", "It has started, so it can no longer be cancelled.", status=409)
        others = access.eligible(tournament).exclude(player=player).values_list("player", flat=True)
        notices.send_to_all(others, f"{tournament.name} was cancelled.", "/tournaments")
        notices.wake(player.pk)
        access.tell_viewers(tournament_id)
        tournament.delete()


def repeat(finished: Tournament, now: datetime) -> Tournament | None:
    """Schedule the next week of a weekly tournament, unless its host has gone or nobody plays it any more."""
    empty_weeks = 0 if finished.entrants.filter(points__gt=0).exists() else finished.empty_weeks + 1
    has_host = not finished.club.closed_at if finished.club else bool(finished.maker and finished.maker.is_active)
    if not finished.weekly or not has_host or empty_weeks >= MOST_EMPTY_WEEKS:
        return None
    following = Tournament.objects.create(
        **{name: getattr(finished, name) for name in SAME_EVERY_WEEK},
        starts_at=_next_start(finished, now),
        empty_weeks=empty_weeks,
        created_at=now,
        due_at=now,
    )
    if maker := access.eligible(finished).filter(player=finished.maker_id or 0, withdrawn=False).first():
        following.entrants.create(player_id=maker.player_id)
    return following


def _next_start(tournament: Tournament, now: datetime) -> datetime:
    """Counted from the first week, so that a time of day that the clocks skip once does not move for good."""
    local = tournament.series_starts_at.astimezone(tournament.zone)
    while local <= max(now, tournament.starts_at + WEEK / 2):
        local += WEEK
    return local.astimezone(UTC)
