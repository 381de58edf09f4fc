"""Celery tasks. Each takes ids and may run twice, late, or not at all until the next sweep."""

import time

from celery import shared_task
from django.conf import settings

from common.queue import enqueue

from .services import analyses, claims, pars, supply, sweeping


@shared_task
def verify_claim(claim_id: str) -> None:
    claims.verify(claim_id)


@shared_task
def grade_deal(deal_id: int) -> None:
    pars.grade(deal_id)


@shared_task
def analyse(analysis_id: int) -> None:
    analyses.answer(analysis_id)


@shared_task
def top_up(variant: str, until: float) -> None:
    """Take one turn, then go to the back of the queue. `until` ends the turns, so that tasks never pile up."""
    if supply.top_up(variant) and time.time() < until:
        enqueue(supply.TOP_UP, variant, until, queue="dealing")


@shared_task
def top_up_all() -> None:
    for variant in settings.DAILY_VARIANTS:
        enqueue(supply.TOP_UP, variant, time.time() + 60, queue="dealing")


@shared_task
def sweep() -> None:
    sweeping.requeue()
