from celery import shared_task

from common.queue import enqueue_next_step

from . import services
from .models import Player


@shared_task
def finish_deleting() -> None:
    """Delete one more part of each closed account's history, and queue this again while any remains."""
    if sum(map(services.delete_part, Player.objects.filter(leaving=True))):
        enqueue_next_step(services.FINISH_DELETING)
