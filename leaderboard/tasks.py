from celery import shared_task
from django.utils import timezone

from common.queue import enqueue_next_step

from .models import Recount
from .services import accounts, ratings, streaks


@shared_task
def catch_up_ratings() -> None:
    """One step for each variant in which a placing was voided."""
    if sum(map(ratings.step, ratings.stale_variants())):
        enqueue_next_step(ratings.CATCH_UP)


@shared_task
def catch_up_accounts() -> None:
    """One step for each account that was suspended, restored or re-marked."""
    if sum(map(accounts.step, Recount.objects.values_list("player", flat=True))):
        enqueue_next_step(accounts.CATCH_UP)


@shared_task
def note_uptime() -> None:
    streaks.note_uptime(timezone.now())
