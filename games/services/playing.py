"""Applying a batch of actions: every move takes this path, over REST or the socket."""

import time
from contextlib import nullcontext
from dataclasses import replace
from datetime import datetime
from functools import partial
from typing import Any

from django.db import IntegrityError, transaction
from django.db.models import Exists, OuterRef

from common import limits, metrics, sql
from common.api import show
from common.problems import Problem
from games import signals, snapshots
from games.engine.actions import RESTART, State, advance_all, read_actions
from games.engine.errors import RefusedError
from games.models import Action, Claim, Game
from games.serializers import GameSerializer
from games.snapshots import Snapshot
from live import hub
from live.events import Changed, Moved

from . import claims, clock, dead_ends, storage

ACTIONS_FOR_THE_PRICE_OF_ONE = 20

_INSERT = "INSERT INTO games_action (game_id, version, batch, action, at, state) VALUES "


def read_batch(body: Any) -> tuple[int, list[str]]:
    """The version and actions of a request's body or a frame."""
    version, actions = (body.get("version"), body.get("actions")) if isinstance(body, dict) else (None, None)
    if type(version) is not int or version < 0:
        raise Problem("malformed", "Send `version`, the whole number that the game last showed.")
    if not (isinstance(actions, list) and actions and all(isinstance(action, str) for action in actions)):
        raise Problem("malformed", 'Send `actions`, a list such as ["t3-t5:4", "undo"].')
    try:
        return version, read_actions(actions)
    except RefusedError as error:
        raise Problem(error.code, error.detail, **error.fields) from error


def act(game: Snapshot, *, version: int, actions: list[str], address: str = "", now: datetime) -> Snapshot:
    """Apply all the actions or none, and return once they are committed. `game` may be out of date."""
    limits.spend("actions", game.player_id, shared=False, cost=1 + len(actions) // ACTIONS_FOR_THE_PRICE_OF_ONE)
    if version > game.state.version:
        game = snapshots.load(game.id, player_id=game.player_id, now=now)
    if version != game.state.version:
        return _answer_repeat(game, version, actions, now)
    claims.refuse_if_over(game)
    before, states = game.state, _advance(game, actions, now)
    storage.spend(game.player_id, address, actions=len(actions))
    try:
        game = _store(game, actions, states, now)
    except IntegrityError:
        # Another device, or this batch's own first try, took the next version.
        return _answer_repeat(game, version, actions, now)
    metrics.ACTION_SECONDS.observe(time.time() - now.timestamp())
    hub.publish(Moved(snapshots.topic(game.id), game.state.version))
    signals.game_changed.send(Snapshot, game=game, states=[before, *states])
    if game.view.stuck is None:
        dead_ends.ask(game, now)
    elif game.view.stuck and not game.state.dead_end and game.contest and not game.contest.allows_undo:
        dead_ends.record(game)
    return game


def resign(game: Snapshot, now: datetime) -> Snapshot:
    """End the game for good. Resigning again, or once it has been won by play, changes nothing."""
    won = Claim.objects.filter(game=OuterRef("pk"), version__isnull=False)
    with transaction.atomic():
        if Game.objects.filter(~Exists(won), pk=game.id, resigned_at=None).update(resigned_at=now):
            signals.game_resigned.send(Snapshot, game=replace(game, resigned_at=now))
            hub.publish(Changed(snapshots.topic(game.id)))
    return snapshots.load(game.id, player_id=game.player_id, now=now)


def _advance(game: Snapshot, actions: list[str], now: datetime) -> list[State]:
    """The state after each action."""
    is_open, state_at = game.in_open_contest(now), partial(snapshots.state_at, game)
    allows_undo = not (is_open and game.contest and not game.contest.allows_undo)
    try:
        return advance_all(game.variant, game.state, actions, state_at, allows_undo=allows_undo, is_secret=is_open)
    except RefusedError as error:
        raise Problem(error.code, error.detail, **error.fields) from error


def _store(game: Snapshot, actions: list[str], states: list[State], now: datetime) -> Snapshot:
    wins = [state for state in states if state.position.won]
    values: list[Any] = []
    for action, state in zip(actions, states, strict=True):
        values += (game.id, state.version, game.state.version, action, now, state.encode())
    # Of several wins in one batch, only the first and the shortest can earn anything.
    claimed = {wins[0].version, min(wins, key=lambda state: state.moves).version} if wins else set()
    has_more_to_store = bool(wins or (not game.contest and (RESTART in actions or game.paused_at)))
    # One statement is atomic by itself.
    with transaction.atomic() if has_more_to_store else nullcontext():
        sql.run(_INSERT + ", ".join(["(%s, %s, %s, %s, %s, %s)"] * len(actions)), values)
        if has_more_to_store:
            game = clock.resume(game, now)
            for action, state in zip(actions, states, strict=True):
                if action == RESTART and game.clock_started_at != now:
                    game = clock.reset(game, now)
                elif state.version in claimed:
                    game = claims.file_win(game, state, now)
    return replace(game, state=states[-1])


def _answer_repeat(game: Snapshot, version: int, actions: list[str], now: datetime) -> Snapshot:
    """The present game if this very batch was applied before, and otherwise a refusal that carries it."""
    game = snapshots.load(game.id, player_id=game.player_id, now=now)
    if version < game.state.version:
        nearby = Action.objects.filter(game_id=game.id, version__range=(version + 1, version + len(actions) + 1))
        if list(nearby.filter(batch=version).order_by("version").values_list("action", flat=True)) == actions:
            return game
    detail = f"The game is at version {game.state.version}. Go on from the one in this answer."
    raise Problem("stale_version", detail, game=show(GameSerializer, game))
