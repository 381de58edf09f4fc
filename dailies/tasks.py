import time

from celery import shared_task
from django.conf import settings

from common.queue import enqueue

from . import dealing

DEAL = "dailies.tasks.deal"


@shared_task
def deal(variant: str, until: float) -> None:
    """Take one turn, then go to the back of the queue. `until` ends the turns, so that tasks never pile up."""
    if dealing.take_turn(variant) and time.time() < until:
        enqueue(DEAL, variant, until, queue="dealing")


@shared_task
def deal_all() -> None:
    for variant in settings.DAILY_VARIANTS:
        enqueue(DEAL, variant, time.time() + 60, queue="dealing")
