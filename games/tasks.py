"""Celery tasks. Each takes ids and may run twice, late, or not at all until the next sweep."""

import time

from celery import shared_task
from django.conf import settings

from common.queue import enqueue

from .services import analyses, claims, dealing, pars, stock, sweeping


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
def deal(variant: str, until: float) -> None:
    """One turn, then to the back of the queue. A round ends when the next is due, so rounds never pile up."""
    if dealing.take_turn(variant) and time.time() < until:
        enqueue(stock.DEAL, variant, until, queue="dealing")


@shared_task
def deal_all() -> None:
    for variant in settings.DAILY_VARIANTS:
        stock.start_round(variant)


@shared_task
def sweep() -> None:
    sweeping.requeue()
