"""The metrics that are read from the database, and so are the same from every web process."""

from collections import Counter
from collections.abc import Iterable, Iterator
from datetime import datetime, timedelta
from itertools import product
from typing import Any

from django.conf import settings
from django.db.models import Min, QuerySet
from django.utils import timezone
from prometheus_client.core import GaugeMetricFamily as Gauge
from prometheus_client.registry import Collector

from competitions.races.models import Race, Ticket
from competitions.races.services.matching import ABSENT_AFTER
from dailies.models import Daily
from games.engine import VARIANTS
from games.models import Analysis, Claim, Deal
from games.services import analyses
from games.solver.answers import Level
from leaderboard.fair_play.models import Case


class Backlog(Collector):
    def collect(self) -> Iterator[Gauge]:
        now = timezone.now()
        pending = Claim.objects.filter(status=Claim.Status.PENDING)
        yield _oldest("samesuit_oldest_pending_claim_seconds", pending, "received_at", now)
        yield _daily_days(now)

        questions = analyses.waiting()
        yield _counts("samesuit_solver_questions", "With no final answer yet.", questions, kind=Analysis.Kind.values)
        yield _oldest("samesuit_oldest_solver_question_seconds", questions, "due_at", now)

        supply = Deal.objects.filter(variant__in=VARIANTS, use=Deal.Use.SUPPLY)
        levels = [level.value for level in Level]
        yield _counts("samesuit_supply_deals", "Winnable and unseen.", supply, variant=VARIANTS, difficulty=levels)

        dealing = Race.objects.filter(finished=False, lobby_closed=True, contest=None)
        yield _counts("samesuit_races_waiting", "Started, but with no deal yet.", dealing, variant=VARIANTS)
        searching = Ticket.objects.filter(race=None, seen_at__gt=now - ABSENT_AFTER)
        yield _counts("samesuit_quick_match_players", "Waiting for an opponent.", searching, variant=VARIANTS)

        held = Case.objects.filter(decision="", player__is_active=True).exclude(held_for="")
        yield _counts("samesuit_held_results", "Waiting for staff.", held, held_for=Claim.Hold.values)
        yield _oldest("samesuit_oldest_held_result_seconds", held, "opened_at", now)


def _counts(name: str, meaning: str, rows: QuerySet[Any], **labels: Iterable[str]) -> Gauge:
    """A count for each value of these fields. Zeros are given too, since an alert cannot fire on a missing series."""
    gauge, counts = Gauge(name, meaning, labels=list(labels)), Counter(rows.values_list(*labels))
    for values in product(*labels.values()):
        gauge.add_metric(values, counts[values])
    return gauge


def _oldest(name: str, rows: QuerySet[Any], since: str, now: datetime) -> Gauge:
    oldest = rows.aggregate(at=Min(since))["at"] or now
    return Gauge(name, "0 if none is waiting.", value=max(0, (now - oldest).total_seconds()))


def _daily_days(now: datetime) -> Gauge:
    made = set(Daily.objects.filter(date__gte=now.date()).values_list("variant", "date"))
    days = Gauge("samesuit_daily_days_ready", "Unbroken days from today.", labels=["variant"])
    for variant in settings.DAILY_VARIANTS:
        count = 0
        while (variant, now.date() + timedelta(days=count)) in made:
            count += 1
        days.add_metric([variant], count)
    return days
