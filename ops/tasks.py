from celery import shared_task
from django.utils import timezone

from common.queue import enqueue_next_step
from live import notices

from . import upkeep


@shared_task
def prune() -> None:
    upkeep.delete_expired_sessions(timezone.now())
    notices.delete_old(timezone.now())
    if upkeep.delete_abandoned_guests(timezone.now()):
        enqueue_next_step("ops.tasks.prune")
