"""What an operator's tools ask of a web process."""

from collections.abc import Iterator
from datetime import timedelta

from django.conf import settings
from django.core.cache import cache
from django.db.models import Min
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.urls import path
from django.utils import timezone
from django.utils.crypto import constant_time_compare
from prometheus_client import CONTENT_TYPE_LATEST, REGISTRY, generate_latest
from prometheus_client.core import GaugeMetricFamily
from prometheus_client.registry import Collector

from common import redis, sql
from common.problems import DATABASE_DOWN
from games.models import Claim, Daily


def alive(request: HttpRequest) -> JsonResponse:
    return JsonResponse({"status": "ok"})


def ready(request: HttpRequest) -> JsonResponse:
    """Redis is reported but does not decide, because play goes on without it."""
    parts = {"database": "ok"}
    try:
        sql.run("SELECT 1 FROM django_migrations LIMIT 1", [])
    except DATABASE_DOWN:
        parts["database"] = "down"
    if settings.REDIS_URL:
        parts["redis"] = redis.attempt(lambda: cache.get("ready", "ok")) or "down"
    return JsonResponse(parts, status=200 if parts["database"] == "ok" else 503)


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
