"""Joining and leaving a tournament."""

from datetime import datetime
from uuid import UUID

from django.db import transaction

from common import limits
from common.problems import Problem
from competitions.tournaments.models import MOST_ENTERED, MOST_ENTRANTS, Round, Tournament
from games.models import Game
from games.services import contests
from live import notices
from players.models import Player
from players.services import lock_caller

from . import access


def join(tournament_id: UUID, *, player: Player, now: datetime) -> None:
    """Enter, or come back, for the rounds that have not opened. Joining twice changes nothing."""
    limits.spend("tournaments", player.pk)
    access.find(tournament_id, player.pk)
    with transaction.atomic():
        lock_caller(player)
        with access.locked(tournament_id) as tournament:
            own = tournament.entrants.filter(player=player, second=False).first()
            if own and not own.withdrawn:
                return
            seated = tournament.rounds.exclude(stage=Round.Stage.RESERVED).select_related("contest")
            latest = seated.order_by("number").last()
            if latest and latest.number == tournament.round_count and latest.has_opened(now):
                raise Problem("tournament_over", "No round of this tournament is left to join.", status=409)
            if player.is_bot and not tournament.bots and player.pk != tournament.maker_id:
                raise Problem("people_only", "This tournament is for people, not bots.", status=403)
            if own is None:
                _require_room_in(tournament)
                require_room_for(player)
            tournament.entrants.update_or_create(player=player, second=False, defaults={"withdrawn": False})
            if latest and not latest.has_opened(now):
                contests.enter(latest.contest, player, now)
            access.tell_viewers(tournament_id)


def leave(tournament_id: UUID, *, player: Player, now: datetime) -> None:
    """Be dealt no more rounds. Points stay, and so does a game that has begun."""
    access.find(tournament_id, player.pk)
    with access.locked(tournament_id) as tournament:
        if tournament.finished_at:
            return
        games = Game.objects.filter(player=player, contest__tournament_round__tournament=tournament)
        games.filter(started_at__gt=now).delete()
        own = tournament.entrants.filter(player=player, second=False)
        if games.exists():
            own.update(withdrawn=True)
        else:
            own.delete()
        notices.wake(player.pk)
        access.tell_viewers(tournament_id)


def require_room_for(player: Player) -> None:
    if player.tournament_entries.filter(tournament__finished_at=None, withdrawn=False).count() >= MOST_ENTERED:
        detail = f"You are in {MOST_ENTERED} tournaments to come, which is the most. Leave one first."
        raise Problem("too_many_tournaments", detail, status=409)


def _require_room_in(tournament: Tournament) -> None:
    if tournament.entrants.count() >= MOST_ENTRANTS:
        raise Problem("tournament_full", f"This tournament is full: it takes {MOST_ENTRANTS:,} players.", status=409)
