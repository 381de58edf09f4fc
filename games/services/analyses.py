"""Hints and reviews: asked by a player, answered by a worker, and never about an open contest."""

from dataclasses import asdict
from datetime import datetime, timedelta
from typing import Any

from django.db.models import Q

from common import limits
from common.problems import Problem
from common.queue import enqueue
from games import history, snapshots
from games.engine import Position, parse_move, replay
from games.models import Analysis, Claim, Deal, Game
from games.snapshots import Snapshot
from games.solver.answers import Verdict
from live import hub
from live.events import Changed

from . import contests, solver

ANALYSE = "games.tasks.analyse"
PATIENCE = timedelta(seconds=30)
SECONDS_TO_REVIEW = 8.0
SECONDS_TO_HINT = 4.0
SECONDS_TO_TIDY_A_HINT = 0.3


def review(game: Snapshot, *, address: str, now: datetime) -> dict[str, Any] | None:
    """The review of the game as it stands, or None until a worker has made it."""
    _admit(game, now)
    return _ask(game, Analysis.Kind.REVIEW, address, now)


def hint(game: Snapshot, *, address: str, now: datetime) -> dict[str, Any] | None:
    """The next move of a winning line, or None until a worker has looked for one.

    A player who is on the last line found stays on it. That is why following hints wins and never goes in a circle,
    which asking the solver afresh at each step would not promise.
    """
    _admit(game, now)
    hints = Analysis.objects.filter(game_id=game.id, kind=Analysis.Kind.HINT, answer__isnull=False)
    last = hints.order_by("-version").values_list("answer", flat=True).first()
    move = last and _next_move(game, last)
    if move:
        return {"version": game.state.version, "verdict": Verdict.WINNABLE, "move": move}
    plan = _ask(game, Analysis.Kind.HINT, address, now)
    return plan and {"version": game.state.version, "verdict": plan["verdict"], "move": _next_move(game, plan)}


def _next_move(game: Snapshot, plan: dict[str, Any]) -> str | None:
    positions = replay(game.variant, Position.decode(plan["from"]), map(parse_move, plan["line"])).positions
    # Where a position comes twice, the later one's move is kept.
    return dict(zip(positions, plan["line"], strict=False)).get(game.state.position)


def _admit(game: Snapshot, now: datetime) -> None:
    if contests.is_secret(game.seed, now):
        raise Problem("deal_open", "The solver says nothing about a deal until its contest has closed.")
    wins = Claim.objects.filter(Q(version__isnull=False) | Q(status=Claim.Status.VERIFIED), game_id=game.id)
    if not (game.assisted or wins.exists()):
        Game.objects.filter(pk=game.id).update(assisted=True)
        hub.publish(Changed(snapshots.topic(game.id)))


def _ask(game: Snapshot, kind: str, address: str, now: datetime) -> dict[str, Any] | None:
    question = {"game_id": game.id, "kind": kind, "version": game.state.version}
    if asked := Analysis.objects.filter(**question).first():
        return asked.answer
    limits.spend("solver", game.player_id)
    limits.spend("solver_by_address", address)
    asked, new = Analysis.objects.get_or_create(**question, defaults={"due_at": now + PATIENCE})
    if new:
        enqueue(ANALYSE, asked.pk, queue="solver")
    return None


def answer(analysis_id: int) -> None:
    unanswered = Analysis.objects.filter(pk=analysis_id, due_at__isnull=False)
    analysis = unanswered.select_related("game__deal").first()
    if analysis is None:
        return
    line = snapshots.line(analysis.game_id, version=analysis.version)
    work = _plan if analysis.kind == Analysis.Kind.HINT else _review
    unanswered.update(answer={"version": analysis.version, **work(analysis.game.deal, line)}, due_at=None)


def _plan(deal: Deal, line: list[str]) -> dict[str, Any]:
    start = replay(deal.rules, deal.start, map(parse_move, line)).end
    plan = {"verdict": Verdict.WINNABLE, "from": start.encode()}
    known = history.read_line(deal.line)
    on_the_way = replay(deal.rules, deal.start, known).positions
    if known and start in on_the_way:
        # The deal's own line is the best there is, and needs no search that might run out.
        return plan | {"line": list(map(str, known[on_the_way.index(start) :]))}
    found = solver.solve(deal.rules, start, budget=SECONDS_TO_HINT)
    if found.line:
        found = solver.shorten(deal.rules, start, found.line, budget=SECONDS_TO_TIDY_A_HINT)
    return plan | {"verdict": found.verdict, "line": list(map(str, found.line or ()))}


def _review(deal: Deal, line: list[str]) -> dict[str, Any]:
    found = solver.review(deal.rules, deal.start, tuple(map(parse_move, line)), budget=SECONDS_TO_REVIEW)
    return {
        "verdict": found.verdict,
        "line": line,
        "losing_move_index": found.losing_move_index,
        "last_winnable": found.last_winnable,
        "first_lost": found.first_lost,
        "rescue": found.rescue and list(map(str, found.rescue)),
        "detours": [asdict(detour) for detour in found.detours],
    }
