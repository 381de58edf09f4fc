"""Filing claims, and deciding them by replaying from the seed."""

import logging
from datetime import datetime
from uuid import UUID

from django.db import transaction
from django.db.models import Q

from common import limits, news
from common.problems import Problem
from common.queue import enqueue
from games import history, signals
from games.engine import MalformedError, Move, parse_move, replay
from games.history import State
from games.models import Claim, Game
from games.solver.answers import Verdict

from . import pars, snapshots
from .snapshots import Snapshot

log = logging.getLogger(__name__)

MOST_MOVES = 2_000
VERIFY = "games.tasks.verify_claim"


def read_line(line: list[str]) -> list[Move]:
    """A line that a client sent."""
    if len(line) > MOST_MOVES:
        raise Problem("too_large", f"A line holds at most {MOST_MOVES:,} moves.")
    try:
        return list(map(parse_move, line))
    except MalformedError as error:
        raise Problem("malformed", f"{error}.") from error


def get(claim_id: UUID, *, player_id: int) -> Claim:
    claim = Claim.objects.select_related("game__deal").filter(pk=claim_id, game__player_id=player_id).first()
    if claim is None:
        raise Problem("not_found", "You have no claim with this id.")
    return claim


def file_win(game: Snapshot, state: State, now: datetime) -> Claim:
    return _file(Claim(game_id=game.id, version=state.version, moves=state.moves, received_at=now))


def submit(game: Snapshot, *, line: list[str], now: datetime) -> Claim:
    """Claim a win by a line from the deal. The game's position stays as it is."""
    moves = read_line(line)
    if game.mode == Game.Mode.RACE and game.in_open_contest(now):
        raise Problem("deal_open", "A race is won by playing it. Submitted lines are taken once it has ended.")
    limits.spend("claims", game.player_id)
    claim = _file(Claim(game_id=game.id, line=history.write_line(moves), moves=len(moves), received_at=now))
    news.publish(snapshots.topic(game.id))
    return claim


def _file(claim: Claim) -> Claim:
    claim.save(force_insert=True)
    enqueue(VERIFY, str(claim.pk))
    return claim


def verify(claim_id: UUID | str) -> None:
    """Decide a pending claim, once, however often this runs."""
    pending = Claim.objects.filter(pk=claim_id, status=Claim.Status.PENDING)
    claim = next(iter(pending.select_related("game__deal", "game__daily", "game__player")), None)
    if claim is None:
        return
    _judge(claim)
    decision = ("status", "line", "reason", "move_index", "timed", "is_clean")
    with transaction.atomic():
        # Of two workers with the same claim, the second finds it no longer pending.
        if not pending.update(**{field: getattr(claim, field) for field in decision}):
            return
        if claim.status == Claim.Status.VERIFIED:
            signals.claim_verified.send(Claim, claim=claim)
            if claim.rank is not None:
                Claim.objects.filter(pk=claim.pk).update(rank=claim.rank, ranked=claim.ranked)
            pars.want(claim.game.deal, player_id=claim.game.player_id)
        news.publish(snapshots.topic(claim.game_id), str(claim.pk))


def _judge(claim: Claim) -> None:
    """Fill in the decision. No stored position is trusted: only the seed, and the line or the actions."""
    game, deal = claim.game, claim.game.deal
    if claim.version is not None:
        claim.line = history.write_line(snapshots.line(game.pk, version=claim.version))
    outcome = replay(deal.rules, deal.start, history.read_line(claim.line))
    if not outcome.won:
        claim.status, claim.move_index = Claim.Status.REJECTED, outcome.played
        if outcome.refusal is None:
            claim.reason = "The line ends before the game is won."
        elif game.closes_at and claim.received_at < game.closes_at:
            # The rule would name a card, which the player may never have seen.
            claim.reason = f"Move {outcome.played + 1} is not legal."
        else:
            claim.reason = f"Move {outcome.played + 1} is not legal. {outcome.refusal}."
        return

    claim.status = Claim.Status.VERIFIED
    if claim.version is not None:
        earlier = Q(version__lt=claim.version) | Q(version=None, received_at__lte=claim.received_at)
        claim.timed = not game.claims.filter(earlier).exists()
        # Each undo or restart is an action that is not in the line.
        claim.is_clean = claim.timed and claim.version == outcome.played
    if deal.verdict == Verdict.UNWINNABLE:
        log.error("Claim %s wins %s, which was held unwinnable", claim.pk, deal)
