"""Finishing the search for a dead end, where the quick search made with each move could not tell."""

from datetime import datetime

from django.utils import timezone

from games import signals, snapshots
from games.engine import THOROUGH_STUCK_SEARCH, is_stuck, legal_moves
from games.models import Action, Analysis
from games.snapshots import Snapshot
from live import hub
from live.events import Changed

from . import analyses

KIND = Analysis.Kind.DEAD_END


def ask(game: Snapshot, now: datetime) -> None:
    # Only the latest position matters, so earlier questions that no worker has begun are dropped.
    Analysis.objects.filter(game_id=game.id, kind=KIND, taken_until=None).delete()
    analyses.ask(game.id, KIND, version=game.state.version, player_id=game.player_id, now=now)


def search(analysis: Analysis) -> None:
    game = snapshots.load(analysis.game_id, player_id=analysis.game.player_id, now=timezone.now())
    variant, state = game.variant, game.state
    if not is_stuck(variant, state.position, state.unseen, legal_moves(variant, state.position), THOROUGH_STUCK_SEARCH):
        return
    record(game)
    hub.publish(Changed(snapshots.topic(game.id)))
    signals.game_changed.send(Snapshot, game=snapshots.load(game.id, player_id=game.player_id, now=timezone.now()))


def record(game: Snapshot) -> None:
    """Note with the latest action that the game is stuck, so that nobody has to search again."""
    cache = game.state._replace(dead_end=True).encode()
    Action.objects.filter(game_id=game.id, version=game.state.version).update(state=cache)
