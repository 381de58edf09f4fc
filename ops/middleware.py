"""A request that the settings or the proxy would turn away gets an answer that says which setting to change."""

import logging
from collections.abc import Callable
from functools import lru_cache

from django.conf import settings
from django.core.exceptions import DisallowedHost
from django.http import HttpRequest, HttpResponse

from common.problems import Problem, error_response

log = logging.getLogger(__name__)

PROBES = ("/healthz", "/readyz", "/metrics")


def explain_misconfiguration(
    get_response: Callable[[HttpRequest], HttpResponse],
) -> Callable[[HttpRequest], HttpResponse]:
    def middleware(request: HttpRequest) -> HttpResponse:
        if request.path in PROBES:
            # Probes and scrapers call each process by its own address, and nothing in their answers uses the host.
            request.META["HTTP_HOST"] = "localhost"
        elif fault := _fault(request):
            problem = Problem("malformed", f"The server could not make sense of that request. {fault}")
            return error_response(request, problem)
        return get_response(request)

    return middleware


def _fault(request: HttpRequest) -> str | None:
    try:
        request.get_host()
    except DisallowedHost:
        _log_once(f"Refused the host {request.headers.get('Host', '')[:100]!r}: it is not SAMESUIT_URL's")
        return "Its operator has not named this host in SAMESUIT_URL or SAMESUIT_ALLOWED_HOSTS."
    if settings.SECURE_SSL_REDIRECT and not request.is_secure():
        # The redirect to HTTPS would come back through the same proxy, for ever.
        scheme = request.headers.get("X-Forwarded-Proto")
        if scheme == "https":
            _log_once(f"Refused the proxy at {request.META.get('REMOTE_ADDR')}: it is not in SAMESUIT_TRUSTED_PROXIES")
            return "Its operator has not named the proxy in SAMESUIT_TRUSTED_PROXIES."
        if scheme is None and "X-Forwarded-For" in request.headers:
            return "Its proxy does not set X-Forwarded-Proto."
    return None


@lru_cache(maxsize=256)
def _log_once(message: str) -> None:
    log.warning(message)
