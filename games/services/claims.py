"""Filing claims, and deciding them by replaying from the seed."""

import logging
from collections.abc import Collection, Sequence
from dataclasses import replace
from datetime import datetime
from uuid import UUID

from django.db import transaction
from django.db.models import Count, Exists, Min, OuterRef, Q, Sum

from common import limits
from common.problems import Problem
from common.queue import enqueue
from games import history, signals, snapshots
from games.engine import MalformedError, Move, parse_move, replay
from games.engine.actions import RESIGNED, State
from games.engine.transcript import MOST_MOVES
from games.models import Claim
from games.snapshots import LatestClaim, Snapshot
from games.solver.answers import Verdict
from live import hub
from live.events import Changed, ClaimChanged

from . import clock, merging, owners, pars, storage

log = logging.getLogger(__name__)

MOST_CLAIMS = 1_000
MOST_CLAIMED_MOVES = 100_000
MOVES_FOR_THE_PRICE_OF_ONE = 250
# SQLite's write lock is held while a batch is stored, and players' moves wait for it.
MOST_IN_A_BATCH = 16
BACKLOG_SEARCHED = 200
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
    claim = Claim(game_id=game.id, line=history.write_line(moves), moves=len(moves), received_at=now)
    _file(clock.resume(game, now), claim)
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
    if not game.contest:
        claim.clock_started_at = min(game.clock_started_at, claim.received_at)
    claim.save(force_insert=True)
    enqueue(VERIFY, str(claim.pk))
    return claim


def verify(claim_id: UUID | str) -> None:
    """Decide a pending claim. However often this runs, a claim is decided once."""
    _decide([claim_id])


def verify_with_backlog(claim_id: UUID | str) -> None:
    """Decide a pending claim along with some that wait behind it, which is cheaper than deciding each alone."""
    batch = _batch_from(claim_id)
    if len(batch) == 1:
        verify(claim_id)
    elif batch and not _try_deciding(batch):
        # One claim that fails must not keep the others pending.
        for pk in batch:
            _try_deciding([pk])


def record_ranks(claims: Collection[Claim]) -> None:
    """Store the `rank` that a competition gave each claim. With `ranked` false it is only on offer, as to a guest."""
    # Every row exists, so this only updates. `bulk_update` builds a CASE for each row, which is several times slower.
    Claim.objects.bulk_create(claims, update_conflicts=True, unique_fields=["pk"], update_fields=["rank", "ranked"])


def hold(claim: Claim, reason: str) -> None:
    """Keep a verified win off the boards for one of `Claim.Hold`'s reasons. A blank reason releases it."""
    claim.held = reason
    claim.save(update_fields=["held"])
    hub.publish(ClaimChanged(snapshots.topic(claim.game_id), str(claim.pk)))


def refuse_if_over(game: Snapshot) -> None:
    if game.resigned_at:
        raise Problem("game_over", RESIGNED)
    if game.replaced_by:
        detail = "You had this deal open twice when you signed in. The game that was further along goes on."
        raise Problem("game_over", detail, for_programs="Its id is this game's `replaced_by`.")


def _batch_from(claim_id: UUID | str) -> list[UUID]:
    """This claim, if it is pending, and then later ones in its contest, one for each player.

    Earlier claims are left to their own tasks, so one that keeps failing is not tried again with every new claim.
    """
    pending = Claim.objects.filter(status=Claim.Status.PENDING)
    since = next(iter(pending.filter(pk=claim_id).values_list("received_at", flat=True)), None)
    if since is None:
        return []
    later = pending.filter(received_at__gte=since).order_by("received_at", "version")
    waiting = list(later.values_list("pk", "game__contest", "game__player")[:BACKLOG_SEARCHED])
    own = next((row for row in waiting if str(row[0]) == str(claim_id)), None)
    if own is None:
        return [UUID(str(claim_id))]
    batch: dict[int, UUID] = {}
    for pk, contest_id, player_id in [own, *waiting]:
        if contest_id == own[1]:
            batch.setdefault(player_id, pk)
    return list(batch.values())[:MOST_IN_A_BATCH]


def _try_deciding(claim_ids: Sequence[UUID]) -> bool:
    try:
        _decide(claim_ids)
    except Exception:
        log.exception("Deciding these claims failed: %s", " ".join(map(str, claim_ids)))
        return False
    return True


def _decide(claim_ids: Sequence[UUID | str]) -> None:
    """The claims must share their contest. Every replay is done before anything is locked."""
    pending = Claim.objects.filter(status=Claim.Status.PENDING)
    earlier = Q(version__lt=OuterRef("version")) | Q(version=None, received_at__lte=OuterRef("received_at"))
    loading = pending.filter(pk__in=claim_ids).select_related("game__deal", "game__contest")
    loaded = loading.annotate(has_earlier=Exists(Claim.objects.filter(earlier, game=OuterRef("game"))))
    claims = sorted(loaded, key=lambda claim: claim.received_at)
    if not claims:
        return
    for each in claims:
        _judge(each, is_first=not each.has_earlier)
    with transaction.atomic():
        # Players are locked first, here as everywhere, so that signing in or leaving takes turns with this.
        owned = _lock_owners(claims)
        merging.count_other_games([claim for claim in owned if claim.status == Claim.Status.VERIFIED])
        verified = []
        for claim in owned:
            # Of two workers with the same claim, the second finds it no longer pending.
            if not pending.filter(pk=claim.pk).update(**{name: getattr(claim, name) for name in DECISION}):
                continue
            if claim.status == Claim.Status.VERIFIED:
                verified.append(claim)
                signals.claim_verified.send(Claim, claim=claim)
                pars.want(claim.game)
            hub.publish(ClaimChanged(snapshots.topic(claim.game_id), str(claim.pk)))
        if verified:
            signals.batch_verified.send(Claim, claims=verified)


def _lock_owners(claims: Sequence[Claim]) -> list[Claim]:
    """Lock each game's player, and set it on the game. Returns the first claim of each player.

    A claim is left out if its game has been deleted, or has just been handed to the player of an earlier claim.
    """
    locked, firsts = owners.lock([claim.game_id for claim in claims]), dict[int, Claim]()
    for claim in claims:
        if owner := locked.get(claim.game_id):
            claim.game.player = owner
            firsts.setdefault(owner.pk, claim)
    return list(firsts.values())


def _judge(claim: Claim, *, is_first: bool) -> None:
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
        claim.timed = is_first
        # An undo or a restart would have made the game's version greater than the length of its line.
        claim.is_clean = claim.timed and claim.version == outcome.played
    if deal.verdict == Verdict.UNWINNABLE:
        log.error("Claim %s wins %s, which was held unwinnable", claim.pk, deal)
