"""The supply: deals that are proven winnable and rated, and that nobody has seen. A deal leaves it only once."""

import secrets
import time
from datetime import timedelta

from django.core.cache import caches
from django.db.models import QuerySet
from django.utils import timezone

from common.problems import Problem
from common.queue import enqueue
from games import history
from games.engine import VARIANTS, Variant, deal
from games.models import Deal
from games.solver.answers import Level, Verdict

from . import solver

TOP_UP = "games.tasks.top_up"
SECONDS_A_TURN = 2.0
SECONDS_A_CANDIDATE = 0.5
FEWEST = 4
MOST_OF_A_LEVEL = 6
# A level that hardly ever comes up must not keep a worker busy for ever.
MOST_AN_HOUR = 60
KEPT_FOR_CONTESTS = 2


def deals(variant: str) -> QuerySet[Deal]:
    return Deal.objects.filter(variant=variant, use=Deal.Use.SUPPLY)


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
        spare = deals(variant.key).filter(difficulty=rated.level).count() >= MOST_OF_A_LEVEL
        Deal.objects.create(
            variant=variant.key,
            seed=seed,
            use=Deal.Use.POOL if spare else Deal.Use.SUPPLY,
            verdict=Verdict.WINNABLE,
            line=history.write_line(found.line),
            difficulty=rated.level,
            score=rated.score,
        )
        break
    return spent


def made_lately(variant: str) -> int:
    """How many deals were found in the past hour."""
    since = timezone.now() - timedelta(hours=1)
    return Deal.objects.filter(variant=variant, score__isnull=False, created_at__gt=since).count()


def top_up(variant: str) -> bool:
    """Add deals for one short turn, so that a slow variant holds up no other. True if more are needed."""
    spent = 0.0
    while spent < SECONDS_A_TURN:
        levels = list(deals(variant).values_list("difficulty", flat=True))
        lacks_a_level = len(set(levels)) < len(Level) and made_lately(variant) < MOST_AN_HOUR
        if len(levels) >= FEWEST and not lacks_a_level:
            return False
        spent += add_one(VARIANTS[variant], seconds=SECONDS_A_TURN - spent)
    return True


def withdraw(deal: Deal, *, use: str = Deal.Use.CONTEST) -> bool:
    """Take this deal out of the supply. False if another caller took it first."""
    deal.use = use
    return bool(deals(deal.variant).filter(pk=deal.pk).update(use=use))


def take(variant: str, *, use: str = Deal.Use.CONTEST, difficulty: str | None = None) -> Deal | None:
    """Any deal from the supply, or None if it has run out. Either way a worker tops it up."""
    candidates = list(deals(variant).filter(difficulty=difficulty) if difficulty else deals(variant))
    secrets.SystemRandom().shuffle(candidates)
    taken = next((deal for deal in candidates if withdraw(deal, use=use)), None)
    ask_for_more(variant)
    return taken


def ask_for_more(variant: str) -> None:
    """Have a worker top up the supply now. However many callers ask, it is queued once in five seconds."""
    if caches["local"].add(f"dealing:{variant}", True, 5):
        enqueue(TOP_UP, variant, time.time() + 5, queue="dealing")


def still_dealing() -> Problem:
    return Problem("dealing", "The solver is still finding a winnable deal. Ask again in a moment.", retry_after=1)
