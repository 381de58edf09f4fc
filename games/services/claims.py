"""Filing claims, and deciding them by replaying from the seed."""

import logging
from datetime import UTC, datetime
from typing import Any
from uuid import UUID

from django.db import transaction
from django.db.models import Count, Min, Q, Sum

from common import limits, sql
from common.problems import Problem
from common.queue import enqueue
from games import history, signals
from games.engine import MalformedError, Move, parse_move, replay
from games.history import State
from games.models import Claim, Daily, Deal, Game
from games.solver.answers import Verdict
from live import hub
from live.events import Changed, ClaimChanged

from . import pars, snapshots
from .snapshots import Snapshot

log = logging.getLogger(__name__)

MOST_MOVES = 2_000
MOST_CLAIMS = 1_000
MOST_CLAIMED_MOVES = 100_000
MOVES_FOR_THE_PRICE_OF_ONE = 250
VERIFY = "games.tasks.verify_claim"

_PENDING = """
    SELECT c.version, c.line, c.moves, c.received_at, g.id, g.player_id, g.mode, g.race, g.started_at, g.closes_at,
           y.id, y.date, d.id, d.variant, d.seed, d.verdict, d.par, d.par_due_at,
           NOT EXISTS (
               SELECT 1 FROM games_claim e WHERE e.game_id = g.id
               AND (e.version < c.version OR e.version IS NULL AND e.received_at <= c.received_at)
           )
    FROM games_claim c
    JOIN games_game g ON g.id = c.game_id
    JOIN games_deal d ON d.id = g.deal_id
    LEFT JOIN games_daily y ON y.id = g.daily_id
    WHERE c.id = %s AND c.status = 'pending'
"""
_DECIDE = """
    UPDATE games_claim SET status = %s, line = %s, reason = %s, move_index = %s, timed = %s, is_clean = %s
    WHERE id = %s AND status = 'pending'
"""
_RANK = "UPDATE games_claim SET rank = %s, ranked = %s WHERE id = %s"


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
    """Claim a win by play. A game that has had its fill of claims still files one that is its best yet."""
    full, shortest_win = _claimed(game)
    if full and shortest_win and shortest_win <= state.moves:
        return game
    claim = _file(game, Claim(game_id=game.id, version=state.version, moves=state.moves, received_at=now))
    return game._replace(claim=(claim.pk, claim.status))


def submit(game: Snapshot, *, line: list[str], now: datetime) -> Claim:
    """Claim a win by a line from the deal. The game's position stays as it is."""
    moves = read_line(line)
    if game.mode == Game.Mode.RACE and game.in_open_contest(now):
        raise Problem("deal_open", "A race is won by playing it. Submitted lines are taken once it has ended.")
    if _claimed(game)[0]:
        most = f"{MOST_CLAIMS:,} claims, or {MOST_CLAIMED_MOVES:,} moves in all of them"
        raise Problem("too_large", f"A game takes at most {most}. A shorter line still counts if you play it.")
    claim = _file(game, Claim(game_id=game.id, line=history.write_line(moves), moves=len(moves), received_at=now))
    hub.publish(Changed(snapshots.topic(game.id)))
    return claim


def _claimed(game: Snapshot) -> tuple[bool, int | None]:
    """Whether the game has had its fill of claims, and the length of its shortest win by play."""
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
    """Decide a pending claim, once, however often this runs."""
    found = _load_pending(UUID(str(claim_id)))
    if found is None:
        return
    claim, is_first = found
    _judge(claim, is_first=is_first)
    decision = (claim.status, claim.line, claim.reason, claim.move_index, claim.timed, claim.is_clean)
    with transaction.atomic():
        # Of two workers with the same claim, the second finds it no longer pending.
        if not sql.changed(_DECIDE, [*decision, claim.pk]):
            return
        if claim.status == Claim.Status.VERIFIED:
            signals.claim_verified.send(Claim, claim=claim)
            if claim.rank is not None:
                sql.run(_RANK, [claim.rank, claim.ranked, claim.pk])
            pars.want(claim.game.deal, player_id=claim.game.player_id)
        hub.publish(ClaimChanged(snapshots.topic(claim.game_id), str(claim.pk)))


def _load_pending(claim_id: UUID) -> tuple[Claim, bool] | None:
    """The claim, with as much of its game, deal and daily as deciding needs, and whether it is the game's first."""
    row = sql.run(_PENDING, [claim_id])
    if row is None:
        return None
    values: list[Any] = [value.replace(tzinfo=UTC) if isinstance(value, datetime) else value for value in row]
    version, line, moves, received_at, game_id, player_id, mode, race, started_at, closes_at = values[:10]
    daily_id, day, deal_id, variant, seed, verdict, par, par_due_at, is_first = values[10:]
    deal = Deal(id=deal_id, variant=variant, seed=seed, verdict=verdict, par=par, par_due_at=par_due_at)
    game = Game(
        id=UUID(str(game_id)),
        player_id=player_id,
        deal=deal,
        mode=mode,
        daily=daily_id and Daily(id=daily_id, variant=variant, date=day, deal=deal),
        race=race and UUID(str(race)),
        started_at=started_at,
        closes_at=closes_at,
    )
    claim = Claim(id=claim_id, game=game, version=version, line=line, moves=moves, received_at=received_at)
    return claim, bool(is_first)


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
        # Each undo or restart is an action that is not in the line.
        claim.is_clean = claim.timed and claim.version == outcome.played
    if deal.verdict == Verdict.UNWINNABLE:
        log.error("Claim %s wins %s, which was held unwinnable", claim.pk, deal)
