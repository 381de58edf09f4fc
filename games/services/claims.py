"""Filing claims, and deciding them by replaying from the seed."""

import logging
from dataclasses import replace
from datetime import datetime
from uuid import UUID

from django.db import transaction
from django.db.models import Count, Min, Q, Sum

from common import limits
from common.problems import Problem
from common.queue import enqueue
from games import history, signals, snapshots
from games.engine import MalformedError, Move, parse_move, replay
from games.history import State
from games.models import Claim
from games.snapshots import LatestClaim, Snapshot
from games.solver.answers import Verdict
from live import hub
from live.events import Changed, ClaimChanged
from players.models import Player

from . import merging, pars, storage

log = logging.getLogger(__name__)

MOST_MOVES = 2_000
MOST_CLAIMS = 1_000
MOST_CLAIMED_MOVES = 100_000
MOVES_FOR_THE_PRICE_OF_ONE = 250
VERIFY = "games.tasks.verify_claim"
DECISION = ("status", "line", "reason", "move_index", "timed", "is_clean", "head_start")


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


def file_win(game: Snapshot, state: State, now: datetime) -> Snapshot:
    """Claim a win by play. A game at its limit of claims still files a win that is its shortest yet."""
    full, shortest_win = _claimed(game)
    if full and shortest_win and shortest_win <= state.moves:
        return game
    claim = _file(game, Claim(game_id=game.id, version=state.version, moves=state.moves, received_at=now))
    return replace(game, claim=LatestClaim(claim.pk, claim.status))


def submit(game: Snapshot, *, line: list[str], address: str = "", now: datetime) -> Claim:
    """Claim a win by a line from the deal. The game's position stays as it is."""
    moves = read_line(line)
    refuse_if_over(game)
    if game.contest and not game.contest.takes_lines and game.in_open_contest(now):
        raise Problem("deal_open", "This game is won by playing it. Submitted lines are taken once it has ended.")
    if _claimed(game)[0]:
        most = f"{MOST_CLAIMS:,} claims, or {MOST_CLAIMED_MOVES:,} moves in all of them"
        raise Problem("too_large", f"A game takes at most {most}. A shorter line still counts if you play it.")
    storage.spend(game.player_id, address, actions=1 + len(moves) // storage.MOVES_THE_SIZE_OF_AN_ACTION)
    claim = _file(game, Claim(game_id=game.id, line=history.write_line(moves), moves=len(moves), received_at=now))
    hub.publish(Changed(snapshots.topic(game.id)))
    return claim


def _claimed(game: Snapshot) -> tuple[bool, int | None]:
    """Whether the game has reached its limit of claims, and the length of its shortest win by play."""
    totals = Claim.objects.filter(game_id=game.id).aggregate(
        count=Count("pk"), total=Sum("moves", default=0), shortest=Min("moves", filter=Q(version__isnull=False))
    )
    return totals["count"] >= MOST_CLAIMS or totals["total"] >= MOST_CLAIMED_MOVES, totals["shortest"]


def _file(game: Snapshot, claim: Claim) -> Claim:
    limits.spend("claims", game.player_id, cost=1 + claim.moves // MOVES_FOR_THE_PRICE_OF_ONE)
    claim.save(force_insert=True)
    enqueue(VERIFY, str(claim.pk))
    return claim


def verify(claim_id: UUID | str) -> None:
    """Decide a pending claim. However often this runs, a claim is decided once."""
    pending = Claim.objects.filter(pk=claim_id, status=Claim.Status.PENDING)
    claim = next(iter(pending.select_related("game__deal", "game__contest")), None)
    if claim is None:
        return
    _judge(claim)
    with transaction.atomic():
        # The player is locked first, here as everywhere, so that signing in or leaving takes turns with this.
        owner = _lock_owner(claim.game_id)
        if owner is None:
            return
        claim.game.player = owner
        if claim.status == Claim.Status.VERIFIED and claim.game.contest:
            merging.count_other_games(claim)
        # Of two workers with the same claim, the second finds it no longer pending.
        if not pending.update(**{name: getattr(claim, name) for name in DECISION}):
            return
        if claim.status == Claim.Status.VERIFIED:
            signals.claim_verified.send(Claim, claim=claim)
            pars.want(claim.game)
        hub.publish(ClaimChanged(snapshots.topic(claim.game_id), str(claim.pk)))


def record_rank(claim_id: UUID, *, rank: int, ranked: bool) -> None:
    """Note the place that a competition gave a claim. With `ranked` false it is only on offer, as it is to a guest."""
    Claim.objects.filter(pk=claim_id).update(rank=rank, ranked=ranked)


def hold(claim: Claim, reason: str) -> None:
    """Keep a verified win off the boards for one of `Claim.Hold`'s reasons. A blank reason releases it."""
    claim.held = reason
    claim.save(update_fields=["held"])
    hub.publish(ClaimChanged(snapshots.topic(claim.game_id), str(claim.pk)))


def refuse_if_over(game: Snapshot) -> None:
    if game.resigned_at:
        raise Problem("game_over", "You have resigned this game.")
    if game.replaced_by:
        detail = "You had this deal open twice when you signed in. The game that was further along goes on."
        raise Problem("game_over", detail, for_programs="Its id is this game's `replaced_by`.")


def _lock_owner(game_id: UUID) -> Player | None:
    """None if the game has been deleted."""
    owner = Player.objects.filter(games=game_id).select_for_update(of=["self"], no_key=True)
    # If a guest signed in while we waited for the lock, the guest's row is gone and a second look finds the account.
    return owner.first() or owner.first()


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
        elif game.in_open_contest(claim.received_at):
            # The rule would name a card, which the player may never have seen.
            claim.reason = f"Move {outcome.played + 1} is not legal."
        else:
            claim.reason = f"Move {outcome.played + 1} is not legal. {outcome.refusal}."
        return

    claim.status = Claim.Status.VERIFIED
    if claim.version is not None:
        earlier = Q(version__lt=claim.version) | Q(version=None, received_at__lte=claim.received_at)
        claim.timed = not game.claims.filter(earlier).exists()
        # An undo or a restart would have made the game's version greater than the length of its line.
        claim.is_clean = claim.timed and claim.version == outcome.played
    if deal.verdict == Verdict.UNWINNABLE:
        log.error("Claim %s wins %s, which was held unwinnable", claim.pk, deal)
