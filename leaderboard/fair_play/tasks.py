"""Celery tasks. Each may run twice, late, or not at all until the next sweep."""

from uuid import UUID

from celery import shared_task
from django.utils import timezone

from common.queue import enqueue_next_step

from .services import checking, keeping


@shared_task
def run_slow_checks(claim_id: str) -> None:
    checking.run_slow_checks(UUID(claim_id))


@shared_task
def sweep() -> None:
    checking.requeue(timezone.now())


@shared_task
def delete_old() -> None:
    if keeping.delete_some_old(timezone.now()):
        enqueue_next_step("leaderboard.fair_play.tasks.delete_old")
