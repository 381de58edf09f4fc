"""The lists that staff work through."""

from datetime import date

from django.db import models
from django.db.models import Count, Q, QuerySet, When

from leaderboard.fair_play.models import Case
from leaderboard.models import Pool, Result


def waiting(*, day: date | None = None, variant: str = "") -> QuerySet[Case]:
    """Held results, the longest wait first. Then the most reported, then those with the weightiest signs.

    A suspended account's results are hidden and its reports are not counted, until the suspension is lifted.
    """
    cases = _cases(day, variant).filter(decision="", player__is_active=True)
    cases = cases.filter(~Q(held_for="") | Q(report_count__gt=0) | Q(weight__gt=0))
    held_since = models.Case(When(~Q(held_for=""), then="opened_at"))
    return cases.order_by(held_since.asc(nulls_last=True), "-report_count", "-weight", "-opened_at", "pk")


def decided(*, day: date | None = None, variant: str = "") -> QuerySet[Case]:
    return _cases(day, variant).exclude(decision="").select_related("decided_by").order_by("-decided_at", "pk")


def ranked(*, day: date, variant: str = "") -> QuerySet[Result]:
    """One day's results by people, the most points first."""
    results = Result.objects.filter(daily__date=day, pool=Pool.PEOPLE).select_related("player", "daily", "claim__game")
    return (results.filter(daily__variant=variant) if variant else results).order_by("-points", "milliseconds", "pk")


def _cases(day: date | None, variant: str) -> QuerySet:
    filters = {name: value for name, value in {"daily__date": day, "daily__variant": variant}.items() if value}
    reports = Count("reports", filter=Q(reports__reporter__is_active=True))
    return Case.objects.filter(**filters).annotate(report_count=reports).select_related("player", "daily")
