import time
from uuid import UUID

from celery import shared_task
from django.utils import timezone

from common.queue import enqueue, enqueue_next_step

from .services import dealing, results


@shared_task
def deal(until: float) -> None:
    """Take one turn, then go to the back of the queue. `until` ends the turns, so that tasks never pile up."""
    if dealing.take_turn() and time.time() < until:
        enqueue(dealing.DEAL, until, queue="dealing")


@shared_task
def deal_all() -> None:
    enqueue(dealing.DEAL, time.time() + 60, queue="dealing")


@shared_task
def deal_today(club_id: str, variant: str) -> None:
    dealing.search_for_today(UUID(club_id), variant)


@shared_task
def keep_results() -> None:
    if results.keep_some(timezone.now()):
        enqueue_next_step("competitions.clubs.tasks.keep_results")
