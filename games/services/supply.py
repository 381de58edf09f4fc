"""The supply: deals that are proven winnable and rated, and that nobody has seen. A deal leaves it only once."""

import secrets
import time
from collections.abc import Collection, Iterable
from datetime import timedelta
from typing import Any, NamedTuple

from django.core.cache import caches
from django.db.models import QuerySet
from django.utils import timezone

from common import redis
from common.problems import Problem
from common.queue import enqueue
from games import history
from games.engine import VARIANTS, Variant, deal
from games.models import Contest, Deal, Game
from games.solver.answers import Level, Verdict

from . import solver

TOP_UP = "games.tasks.top_up"
SECONDS_A_TURN = 2.0
SECONDS_A_CANDIDATE = 0.5
FEWEST = 6
FEWEST_WHILE_AWAITED = 20
MOST_OF_A_LEVEL = 6
# A level that hardly ever comes up must not keep a worker busy for ever.
MOST_AN_HOUR = 60
# The last few are kept from practice, from coming dailies, and from a player who has just had several.
RESERVE = 2
SEVERAL, LATELY = 3, timedelta(minutes=10)
SECONDS_AWAITED = 5


def deals(variant: str, level: str | None = None) -> QuerySet[Deal]:
    every = Deal.objects.filter(variant=variant, use=Deal.Use.SUPPLY)
    return every.filter(difficulty=level) if level else every


class Search(NamedTuple):
    deal: Deal | None
    """Unsaved, or None if the time ran out."""
    seconds: float


def search(variant: Variant, *, seconds: float) -> Search:
    """Try fresh secret seeds until one is winnable or the search time is spent."""
    spent = 0.0
    while spent < seconds:
        seed = secrets.token_hex(16)
        start = deal(variant, seed)
        found = solver.solve(variant, start, budget=SECONDS_A_CANDIDATE)
        # A loss may be proven in no measurable time, and a variant of nothing but losses must still end its turn.
        spent += max(found.seconds, 0.001)
        if found.line is not None:
            rated = solver.rate(variant, start, found.line)
            known = {"line": history.write_line(found.line), "difficulty": rated.level, "score": rated.score}
            return Search(Deal(variant=variant.key, seed=seed, verdict=Verdict.WINNABLE, **known), spent)
    return Search(None, spent)


def add_one(variant: Variant, *, seconds: float) -> float:
    """Search for one more deal. If the supply has plenty of its level, practice gets it. Returns the time taken."""
    found, spent = search(variant, seconds=seconds)
    if found:
        plenty = deals(variant.key, found.difficulty).count() >= MOST_OF_A_LEVEL
        found.use = Deal.Use.POOL if plenty and not awaited([variant.key]) else Deal.Use.SUPPLY
        found.save()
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
        if len(levels) >= (FEWEST_WHILE_AWAITED if awaited([variant]) else FEWEST) and not lacks_a_level:
            return False
        spent += add_one(VARIANTS[variant], seconds=SECONDS_A_TURN - spent)
    return True


def withdraw(deal: Deal, *, use: str = Deal.Use.CONTEST) -> bool:
    """Take this deal out of the supply. False if another caller took it first."""
    deal.use = use
    return bool(deals(deal.variant).filter(pk=deal.pk).update(use=use))


def take(
    variant: str,
    *,
    use: str = Deal.Use.CONTEST,
    difficulty: str | None = None,
    players: Collection[int] = (),
    made: QuerySet[Contest] | None = None,
) -> Deal | None:
    """Any deal for these players, or None if they must wait for one. Either way a worker tops up the supply.

    For somebody who may not play the deal, give the contests that they have `made` instead.
    """
    since = timezone.now() - LATELY
    had: list[QuerySet[Any]] = [
        Game.objects.filter(player=each, started_at__gt=since, contest__isnull=False) for each in players
    ]
    if made is not None:
        had.append(made.filter(opens_at__gt=since))
    if had and all(each.filter(deal__variant=variant).count() >= SEVERAL for each in had) and not has_spare(variant):
        ask_for_more(variant)
        return None
    candidates = list(deals(variant, difficulty))
    secrets.SystemRandom().shuffle(candidates)
    taken = next((deal for deal in candidates if withdraw(deal, use=use)), None)
    ask_for_more(variant, waiting=taken is None)
    return taken


def has_spare(variant: str) -> bool:
    return deals(variant).count() > RESERVE


def ask_for_more(variant: str, *, waiting: bool = False) -> None:
    """Have a worker top up the supply now. However many callers ask, a process queues it once a second at most.

    If a person is `waiting`, it goes to the solver's workers, so that it is not behind the coming dailies.
    """
    if not caches["local"].add(f"top-up:{variant}:{waiting}", True, 1):
        return
    if waiting:
        redis.attempt(lambda: caches["default"].set(f"awaited:{variant}", True, SECONDS_AWAITED))
    queue = "solver" if waiting else "dealing"
    enqueue(TOP_UP, variant, time.time() + SECONDS_AWAITED, queue, queue=queue)


def awaited(variants: Iterable[str] = VARIANTS) -> bool:
    """Whether a person has had to wait for a deal of one of these variants in the last few seconds."""
    return bool(redis.attempt(lambda: caches["default"].get_many([f"awaited:{variant}" for variant in variants])))


def still_dealing() -> Problem:
    return Problem("dealing", "We are still finding a deal that can be won. Ask again in a moment.", retry_after=1)
