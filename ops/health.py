"""What an operator's tools ask of a web process."""

from collections.abc import Iterator
from datetime import timedelta

from django.conf import settings
from django.core.cache import cache
from django.db import Error
from django.db.models import Min
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.urls import path
from django.utils import timezone
from django.utils.crypto import constant_time_compare
from prometheus_client import CONTENT_TYPE_LATEST, REGISTRY, generate_latest
from prometheus_client.core import GaugeMetricFamily
from prometheus_client.registry import Collector

from common import redis
from dailies.models import Daily
from games.models import Claim

from .models import WriteCheck
from .workers import WorkerThreads


def alive(request: HttpRequest) -> JsonResponse:
    return JsonResponse({"status": "ok"})


def ready(request: HttpRequest) -> JsonResponse:
    """Redis is reported but does not decide, because play goes on without it."""
    parts = {"database": "ok" if _database_takes_writes() else "down"}
    if settings.REDIS_URL:
        parts["redis"] = redis.attempt(lambda: cache.get("ready", "ok")) or "down"
    else:
        parts["workers"] = "ok" if WorkerThreads.healthy() else "down"
    return JsonResponse(parts, status=503 if "down" in (parts["database"], parts.get("workers")) else 200)


def _database_takes_writes() -> bool:
    """Reading alone would miss a full disk. One write a second is enough, however often the address is called."""
    now, second = timezone.now(), timedelta(seconds=1)
    try:
        if not WriteCheck.objects.filter(at__range=(now - second, now + second)).exists():
            WriteCheck.objects.update_or_create(defaults={"at": now})
    except Error:
        return False
    return True


class Backlog(Collector):
    def collect(self) -> Iterator[GaugeMetricFamily]:
        now = timezone.now()
        oldest = Claim.objects.filter(status=Claim.Status.PENDING).aggregate(at=Min("received_at"))["at"]
        age = (now - (oldest or now)).total_seconds()
        yield GaugeMetricFamily("samesuit_oldest_pending_claim_seconds", "0 if no claim is pending.", value=age)

        made = set(Daily.objects.filter(date__gte=now.date()).values_list("variant", "date"))
        days = GaugeMetricFamily("samesuit_daily_days_ready", "Unbroken days from today.", labels=["variant"])
        for variant in settings.DAILY_VARIANTS:
            count = 0
            while (variant, now.date() + timedelta(days=count)) in made:
                count += 1
            days.add_metric([variant], count)
        yield days


def metrics(request: HttpRequest) -> HttpResponse:
    token = settings.METRICS_TOKEN
    if not (token and constant_time_compare(request.headers.get("Authorization", ""), f"Bearer {token}")):
        raise Http404
    return HttpResponse(generate_latest(REGISTRY) + generate_latest(Backlog()), content_type=CONTENT_TYPE_LATEST)


urlpatterns = [path("healthz", alive), path("readyz", ready), path("metrics", metrics)]
