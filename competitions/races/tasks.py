"""Periodic tasks. Reading a race does what is due as well, so these only serve races that nobody has open."""

from celery import shared_task
from django.utils import timezone

from .services import sweeping


@shared_task
def sweep() -> None:
    sweeping.catch_up(timezone.now())


@shared_task
def tidy() -> None:
    sweeping.tidy(timezone.now())
