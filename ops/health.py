"""What an operator's tools ask of a web process."""

from datetime import timedelta

from django.conf import settings
from django.core.cache import cache
from django.db import Error
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.urls import path
from django.utils import timezone
from django.utils.crypto import constant_time_compare
from prometheus_client import CONTENT_TYPE_LATEST, REGISTRY, generate_latest

from common import redis

from .backlog import Backlog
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


def metrics(request: HttpRequest) -> HttpResponse:
    token = settings.METRICS_TOKEN
    if not (token and constant_time_compare(request.headers.get("Authorization", ""), f"Bearer {token}")):
        raise Http404
    return HttpResponse(generate_latest(REGISTRY) + generate_latest(Backlog()), content_type=CONTENT_TYPE_LATEST)


urlpatterns = [path("healthz", alive), path("readyz", ready), path("metrics", metrics)]
