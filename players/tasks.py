from celery import shared_task

from common.queue import enqueue

from . import services
from .models import Player


@shared_task
def finish_deleting() -> None:
    """One part of each leaving account, then to the back of the queue."""
    if sum(map(services.delete_part, Player.objects.filter(leaving=True))):
        enqueue(services.FINISH_DELETING, queue="dealing")
