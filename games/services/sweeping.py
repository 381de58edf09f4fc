"""The queue may lose any task, so whatever the database shows to be overdue is queued again."""

from datetime import timedelta

from django.utils import timezone

from common.queue import enqueue
from games.models import Claim

from . import analyses, claims

CLAIM_PATIENCE = timedelta(seconds=3)
MOST_A_SWEEP = 500


def requeue(*, everything: bool = False) -> None:
    """With `everything`, also what is pending but not yet overdue."""
    now = timezone.now()
    horizon = now + timedelta(days=everything)
    late = Claim.objects.filter(status=Claim.Status.PENDING, received_at__lte=horizon - CLAIM_PATIENCE)
    for claim_id in late.order_by("received_at").values_list("pk", flat=True)[:MOST_A_SWEEP]:
        enqueue(claims.VERIFY, str(claim_id))
    if everything:
        analyses.waiting().update(taken_until=None)
    analyses.wake_a_worker()
