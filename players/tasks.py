from celery import shared_task

from common.queue import enqueue_next_step

from . import services
from .models import Player


@shared_task
def finish_deleting() -> None:
    """One part of each leaving account."""
    if sum(map(services.delete_part, Player.objects.filter(leaving=True))):
        enqueue_next_step(services.FINISH_DELETING)
