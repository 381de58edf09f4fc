from uuid import UUID

from celery import shared_task
from django.utils import timezone

from .services import ending


@shared_task
def end_if_due(challenge_id: str) -> None:
    ending.load(UUID(challenge_id), None, timezone.now())


@shared_task
def sweep() -> None:
    ending.sweep(timezone.now())
