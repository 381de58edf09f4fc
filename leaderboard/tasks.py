from celery import shared_task

from common.queue import enqueue

from .services import accounts, ratings


@shared_task
def catch_up_ratings() -> None:
    """One step for each variant in which a placing was voided, then to the back of the queue."""
    if sum(map(ratings.step, ratings.stale_variants())):
        enqueue(ratings.CATCH_UP, queue="dealing")


@shared_task
def catch_up_accounts() -> None:
    """One step for each account that was suspended, restored or re-marked, then to the back of the queue."""
    if sum(map(accounts.step, accounts.being_recounted())):
        enqueue(accounts.CATCH_UP, queue="dealing")
