"""Size and rate limits. A rate is an atomic counter for each window, shared through Redis where there is one."""

import time
from collections.abc import Callable
from contextvars import ContextVar
from hashlib import sha256
from ipaddress import IPv6Address, ip_address, ip_network
from typing import NamedTuple

from django.conf import settings
from django.core.cache import BaseCache, caches
from django.http import HttpRequest, HttpResponse

from . import redis
from .problems import Problem

MAX_BODY_BYTES = 64 * 1024


class Allowance(NamedTuple):
    remaining: int
    limit: int
    seconds_to_reset: int


_allowances: ContextVar[dict[str, Allowance]] = ContextVar("allowances")
"""What is left of each rate that the present request has counted against."""


def spend(name: str, who: object, *, shared: bool = True, cost: int = 1) -> None:
    """Count one use of `settings.RATES[name]`, and refuse it if there are too many. A cost of -1 gives one back.

    With `shared=False`, or with Redis down, each process counts for itself.
    """
    most, seconds = map(int, settings.RATES[name].split("/"))
    window, into = divmod(int(time.time()), seconds)
    key = f"rate:{name}:{window}:{sha256(str(who).encode()).hexdigest()[:24]}"
    used = redis.attempt(lambda: _count(caches["default"], key, cost, seconds)) if shared else None
    if used is None:
        used = _count(caches["local"], key, cost, seconds)
    wait = seconds - into
    _allowances.get({})[name] = Allowance(max(most - used, 0), most, wait)
    if used > most and cost > 0:
        raise Problem("rate_limited", f"That was too many in a short time. Try again in {wait} s.", retry_after=wait)


def report_allowance(get_response: Callable[[HttpRequest], HttpResponse]) -> Callable[[HttpRequest], HttpResponse]:
    """Middleware that tells the caller how much is left of the rate that is nearest to running out."""

    def middleware(request: HttpRequest) -> HttpResponse:
        counted: dict[str, Allowance] = {}
        _allowances.set(counted)
        response = get_response(request)
        if counted:
            tightest = min(counted.values())
            response["RateLimit-Limit"] = tightest.limit
            response["RateLimit-Remaining"] = tightest.remaining
            response["RateLimit-Reset"] = tightest.seconds_to_reset
        return response

    return middleware


def _count(cache: BaseCache, key: str, cost: int, seconds: int) -> int:
    try:
        return cache.incr(key, cost)
    except ValueError:
        return cost if cache.add(key, cost, seconds + 1) else cache.incr(key, cost)


def address(request: HttpRequest) -> str:
    """The caller's address, as limits count it. One IPv6 subscriber holds a whole /64, so that counts as one."""
    text = request.META.get("REMOTE_ADDR", "")
    try:
        parsed = ip_address(text)
    except ValueError:
        return text
    if isinstance(parsed, IPv6Address):
        return str(parsed.ipv4_mapped or ip_network((int(parsed), 64), strict=False))
    return text
