"""Finding a deal's par."""

import logging
from contextlib import suppress
from datetime import timedelta

from django.db import transaction
from django.utils import timezone

from common import limits
from common.problems import Problem
from common.queue import enqueue
from games import history, snapshots
from games.engine import Variant
from games.engine.cards import STANDARD
from games.models import Claim, Deal
from games.solver.answers import Verdict
from live import hub
from live.events import Changed, ClaimChanged

from . import solver

log = logging.getLogger(__name__)

GRADE = "games.tasks.grade_deal"
PATIENCE = timedelta(seconds=30)
SECONDS_TO_SOLVE = 1.0
SECONDS_TO_SHORTEN = 1.0
SECONDS_FOR_TWO_FULL_PACKS = 10.0


def seconds_for_a_daily(variant: Variant) -> float:
    """Points rest on this par. With a second pack, the more suits there are, the later a search stops gaining."""
    pack, full = variant.pack, len(STANDARD.cards)
    if len(pack.cards) <= full:
        return SECONDS_TO_SHORTEN
    return max(SECONDS_FOR_TWO_FULL_PACKS * (len(pack.rank) / full) ** 2, SECONDS_TO_SHORTEN)


def want(deal: Deal, *, player_id: int) -> None:
    """Have a worker find par, if it is not known and the player has solver time left."""
    if deal.par is not None or deal.par_due_at is not None:
        return
    with suppress(Problem):
        limits.spend("pars", player_id)
        if Deal.objects.filter(pk=deal.pk, par=None, par_due_at=None).update(par_due_at=timezone.now() + PATIENCE):
            enqueue(GRADE, deal.pk, queue="solver")


def grade(deal_id: int) -> None:
    """Find a par that was wanted, and tell those who are playing the deal."""
    deal = Deal.objects.filter(pk=deal_id, par_due_at__isnull=False).first()
    if deal is None:
        return
    wins = Claim.objects.filter(game__deal=deal, status=Claim.Status.VERIFIED)
    if not deal.line:
        found = solver.solve(deal.rules, deal.start, budget=SECONDS_TO_SOLVE)
        won = wins.order_by("moves").values_list("line", flat=True).first() or ""
        if won and found.verdict is Verdict.UNWINNABLE:
            log.error("The solver holds %s unwinnable, but a verified line wins it", deal)
        deal.verdict, deal.line = found.verdict, history.write_line(found.line) if found.line else won
    if not deal.line:
        Deal.objects.filter(pk=deal.pk).update(verdict=deal.verdict, par_due_at=None)
        return
    fix(deal)
    with transaction.atomic():
        for game_id in deal.games.order_by("-started_at").values_list("pk", flat=True)[:20]:
            hub.publish(Changed(snapshots.topic(game_id)))
        for claim_id, game_id in wins.order_by("-received_at").values_list("pk", "game_id")[:20]:
            hub.publish(ClaimChanged(snapshots.topic(game_id), str(claim_id)))


def fix(deal: Deal, *, seconds: float = SECONDS_TO_SHORTEN) -> None:
    """Shorten the deal's winning line and make its length par. A par that is already stored stays."""
    best = solver.shorten(deal.rules, deal.start, history.read_line(deal.line), budget=seconds)
    assert best.line is not None
    Deal.objects.filter(pk=deal.pk, par=None).update(
        verdict=Verdict.WINNABLE,
        line=history.write_line(best.line),
        par=len(best.line),
        par_proven=best.par_proven,
        par_due_at=None,
    )
