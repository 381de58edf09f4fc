"""The queue may lose any task, so whatever the database shows to be overdue is queued again."""

from datetime import timedelta

from django.utils import timezone

from common.queue import enqueue
from games.models import Analysis, Claim, Deal

from . import analyses, claims, pars

CLAIM_PATIENCE = timedelta(seconds=3)
MOST_A_SWEEP = 500


def requeue(*, everything: bool = False) -> None:
    """With `everything`, also what is pending but not yet overdue."""
    now = timezone.now()
    horizon = now + timedelta(days=everything)
    late = Claim.objects.filter(status=Claim.Status.PENDING, received_at__lte=horizon - CLAIM_PATIENCE)
    for claim_id in late.order_by("received_at").values_list("pk", flat=True)[:MOST_A_SWEEP]:
        enqueue(claims.VERIFY, str(claim_id))
    searches = (
        (Analysis.objects.all(), "due_at", analyses.ANALYSE, analyses.PATIENCE),
        (Deal.objects.all(), "par_due_at", pars.GRADE, pars.PATIENCE),
    )
    for rows, due_at, task, patience in searches:
        due = rows.filter(**{f"{due_at}__lte": horizon})
        for row_id in due.values_list("pk", flat=True)[:MOST_A_SWEEP]:
            if due.filter(pk=row_id).update(**{due_at: now + patience}):
                enqueue(task, row_id, queue="solver")
