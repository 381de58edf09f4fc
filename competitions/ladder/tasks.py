from celery import shared_task
from django.utils import timezone

from common.queue import enqueue

from .services import deals, ending


@shared_task
def measure(variant: str) -> None:
    """Take one turn, then go to the back of the queue."""
    if deals.measure(variant):
        enqueue(deals.MEASURE, variant, queue="dealing")


@shared_task
def sweep() -> None:
    ending.sweep(timezone.now())
