from uuid import UUID

from celery import shared_task
from django.utils import timezone

from common.queue import enqueue

from .services import running, scheduling


@shared_task
def sweep() -> None:
    """Each tournament gets a task of its own, so that one that fails holds up no other."""
    for tournament_id in running.due(timezone.now()):
        enqueue(scheduling.ADVANCE, str(tournament_id))


@shared_task
def advance(tournament_id: str) -> None:
    running.advance(UUID(tournament_id), timezone.now())
