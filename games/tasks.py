"""Celery tasks. Each takes ids and may run twice, late, or not at all until the next sweep."""

import time

from celery import shared_task
from django.conf import settings

from common.queue import enqueue

from .models import Analysis
from .services import analyses, blind_reviews, chances, claims, dead_ends, hints, pars, reviews, supply, sweeping

SEARCHES: dict[str, analyses.Search] = {
    Analysis.Kind.CHANCES: chances.search,
    Analysis.Kind.HINT: hints.search,
    Analysis.Kind.BLIND_REVIEW: blind_reviews.search,
    Analysis.Kind.DEAD_END: dead_ends.search,
    Analysis.Kind.PAR: pars.search,
    Analysis.Kind.REVIEW: reviews.search,
}


@shared_task
def verify_claim(claim_id: str) -> None:
    claims.verify_with_backlog(claim_id)


@shared_task
def answer_next() -> None:
    analyses.answer_next(SEARCHES)


@shared_task
def top_up(variant: str, until: float, queue: str) -> None:
    """Take one turn, then go to the back of the queue. `until` ends the turns, so that tasks never pile up."""
    if supply.top_up(variant) and time.time() < until:
        enqueue(supply.TOP_UP, variant, until, queue, queue=queue)


@shared_task
def top_up_all() -> None:
    for variant in settings.DAILY_VARIANTS:
        enqueue(supply.TOP_UP, variant, time.time() + 60, "dealing", queue="dealing")


@shared_task
def sweep() -> None:
    sweeping.requeue()
