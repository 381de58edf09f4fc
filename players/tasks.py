from celery import shared_task

from common.queue import carry_on

from . import services
from .models import Player


@shared_task
def finish_deleting() -> None:
    """One part of each leaving account."""
    if sum(map(services.delete_part, Player.objects.filter(leaving=True))):
        carry_on(services.FINISH_DELETING)
