"""Finding a deal's par."""

import logging
from contextlib import suppress
from typing import Any

from django.db import transaction
from django.utils import timezone

from common import limits
from common.problems import Problem
from games import history, snapshots
from games.engine import Variant
from games.engine.cards import STANDARD
from games.models import Analysis, Claim, Deal, Game
from games.solver.answers import Verdict
from live import hub
from live.events import Changed, ClaimChanged

from . import analyses, solver

log = logging.getLogger(__name__)

SECONDS_TO_SOLVE = 1.0
SECONDS_TO_SHORTEN = 1.0
SECONDS_FOR_TWO_FULL_PACKS = 10.0


def seconds_for_a_daily(variant: Variant) -> float:
    """For a daily's first par. With two packs, the more suits there are, the longer a search keeps gaining."""
    pack, full = variant.pack, len(STANDARD.cards)
    if len(pack.cards) <= full:
        return SECONDS_TO_SHORTEN
    return max(SECONDS_FOR_TWO_FULL_PACKS * (len(pack.rank) / full) ** 2, SECONDS_TO_SHORTEN)


def want(game: Game) -> None:
    """Have a worker find the par of this game's deal, if it is not known and the player has solver time left."""
    digest = f"par {game.deal_id}"
    if game.deal.par is None and not Analysis.objects.filter(digest=digest).exists():
        with suppress(Problem):
            limits.spend("pars", game.player_id)
            analyses.ask(
                game.pk, Analysis.Kind.PAR, version=0, player_id=game.player_id, digest=digest, now=timezone.now()
            )


def search(analysis: Analysis) -> None:
    """Find a par that was wanted, and tell those who are playing the deal."""
    deal = analysis.game.deal
    if deal.par is not None:
        return
    wins = Claim.objects.filter(game__deal=deal, status=Claim.Status.VERIFIED)
    if not deal.line:
        found = solver.solve(deal.rules, deal.start, budget=SECONDS_TO_SOLVE)
        won = wins.order_by("moves").values_list("line", flat=True).first() or ""
        if won and found.verdict is Verdict.UNWINNABLE:
            log.error("The solver holds %s unwinnable, but a verified line wins it", deal)
        deal.verdict, deal.line = found.verdict, history.write_line(found.line) if found.line else won
    if not deal.line:
        Deal.objects.filter(pk=deal.pk).update(verdict=deal.verdict)
        return
    fix(deal)
    with transaction.atomic():
        for game_id in deal.games.order_by("-started_at").values_list("pk", flat=True)[:20]:
            hub.publish(Changed(snapshots.topic(game_id)))
        for claim_id, game_id in wins.order_by("-received_at").values_list("pk", "game_id")[:20]:
            hub.publish(ClaimChanged(snapshots.topic(game_id), str(claim_id)))


def fix(deal: Deal, *, seconds: float = SECONDS_TO_SHORTEN) -> None:
    """Shorten the deal's winning line and make its length par. A par that is already stored stays."""
    found = shortest(deal, seconds=seconds)
    Deal.objects.filter(pk=deal.pk, par=None).update(verdict=Verdict.WINNABLE, **found)


def shortest(deal: Deal, *, seconds: float) -> dict[str, Any]:
    """The deal's `line`, `par` and `par_proven` after a search for a shorter win."""
    best = solver.shorten(deal.rules, deal.start, history.read_line(deal.line), budget=seconds)
    assert best.line is not None
    return {"line": history.write_line(best.line), "par": len(best.line), "par_proven": best.par_proven}
