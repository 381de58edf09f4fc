"""The stock: deals proven winnable and rated, that nobody has seen. Each leaves it once, for one purpose."""

import secrets
import time
from datetime import datetime

from django.core.cache import caches
from django.db.models import QuerySet

from common.problems import Problem
from common.queue import enqueue
from games import history
from games.engine import Variant, deal
from games.models import Deal
from games.solver.answers import Verdict

from . import solver

DEAL = "games.tasks.deal"
SECONDS_A_CANDIDATE = 0.5
MOST_OF_A_LEVEL = 6
KEPT_FOR_RACES = 2
SECONDS_BETWEEN_ROUNDS = 60


def shelf(variant: str) -> QuerySet[Deal]:
    return Deal.objects.filter(variant=variant, use=Deal.Use.STOCK)


def add_one(variant: Variant, *, seconds: float) -> float:
    """Try fresh secret seeds until one is winnable or the search time is spent. Returns the time that it took."""
    spent = 0.0
    while spent < seconds:
        seed = secrets.token_hex(16)
        start = deal(variant, seed)
        found = solver.solve(variant, start, budget=SECONDS_A_CANDIDATE)
        # A loss may be proven in no measurable time, and a variant of nothing but losses must still end its turn.
        spent += max(found.seconds, 0.001)
        if found.line is None:
            continue
        rated = solver.rate(variant, start, found.line)
        spare = shelf(variant.key).filter(difficulty=rated.level).count() >= MOST_OF_A_LEVEL
        Deal.objects.create(
            variant=variant.key,
            seed=seed,
            use=Deal.Use.POOL if spare else Deal.Use.STOCK,
            verdict=Verdict.WINNABLE,
            line=history.write_line(found.line),
            difficulty=rated.level,
            score=rated.score,
        )
        break
    return spent


def withdraw(deal: Deal, *, use: str, secret_until: datetime | None = None) -> bool:
    """Take this deal out of the stock. False if another caller was first."""
    deal.use, deal.secret_until = use, secret_until
    return bool(shelf(deal.variant).filter(pk=deal.pk).update(use=use, secret_until=secret_until))


def take(variant: str, *, use: str, difficulty: str | None = None, secret_until: datetime | None = None) -> Deal | None:
    """Any deal from the stock, or None if it has run out. Either way a worker tops it up."""
    candidates = list(shelf(variant).filter(difficulty=difficulty) if difficulty else shelf(variant))
    secrets.SystemRandom().shuffle(candidates)
    taken = next((deal for deal in candidates if withdraw(deal, use=use, secret_until=secret_until)), None)
    ask_for_more(variant)
    return taken


def start_round(variant: str) -> None:
    enqueue(DEAL, variant, time.time() + SECONDS_BETWEEN_ROUNDS, queue="dealing")


def ask_for_more(variant: str) -> None:
    """Start a round of dealing ahead of the clock, but not once for every caller."""
    if caches["local"].add(f"dealing:{variant}", True, 5):
        enqueue(DEAL, variant, time.time() + 5, queue="dealing")


def still_dealing() -> Problem:
    return Problem("dealing", "The solver is still finding a winnable deal. Ask again in a moment.", retry_after=1)
