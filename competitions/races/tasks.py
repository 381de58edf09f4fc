"""Celery tasks. Reading a race also deals or ends it when that is due, so the sweep is for races that nobody reads."""

from celery import shared_task
from django.utils import timezone

from .services import computers, sweeping


@shared_task
def sweep() -> None:
    sweeping.catch_up(timezone.now())


@shared_task
def tidy() -> None:
    sweeping.tidy(timezone.now())


@shared_task
def play_computer(entrant_id: int) -> None:
    computers.play(entrant_id)
