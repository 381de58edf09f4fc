"""A practice game's clock, which its player may pause, and which a restart sets back to zero. No contest's does."""

from dataclasses import replace
from datetime import datetime

from django.db import transaction

from common.problems import Problem
from games import snapshots
from games.models import Game
from games.snapshots import Snapshot
from live import hub
from live.events import Changed


def pause(game: Snapshot, now: datetime) -> Snapshot:
    """Pausing again changes nothing."""
    if game.contest:
        raise Problem("forbidden", "Only a practice game can be paused.")
    if Game.objects.filter(pk=game.id, paused_at=None).update(paused_at=now):
        hub.publish(Changed(snapshots.topic(game.id)))
    return snapshots.load(game.id, player_id=game.player_id, now=now)


def resume(game: Snapshot, now: datetime) -> Snapshot:
    """The game with its clock running. The row is read again, since another device may have paused or resumed it."""
    if game.contest:
        return game
    with transaction.atomic():
        row = Game.objects.select_for_update(no_key=True).filter(pk=game.id).first()
        if row is None:
            return game
        started_at = row.clock_started_at or row.started_at
        if row.paused_at:
            return _run_from(game, started_at + (max(now, row.paused_at) - row.paused_at))
    return replace(game, clock_started_at=started_at, paused_at=None)


def reset(game: Snapshot, now: datetime) -> Snapshot:
    return game if game.contest else _run_from(game, now)


def _run_from(game: Snapshot, zero: datetime) -> Snapshot:
    Game.objects.filter(pk=game.id).update(clock_started_at=zero, paused_at=None)
    hub.publish(Changed(snapshots.topic(game.id)))
    return replace(game, clock_started_at=zero, paused_at=None)
