"""Size and rate limits. A rate is an atomic counter for each window, shared through Redis where there is one."""

import time
from hashlib import sha256
from ipaddress import IPv6Address, ip_address, ip_network

from django.conf import settings
from django.core.cache import BaseCache, caches
from django.http import HttpRequest

from . import redis
from .problems import Problem

MOST_BYTES = 64 * 1024


def spend(name: str, who: object, *, shared: bool = True, cost: int = 1) -> None:
    """Count one use of `settings.RATES[name]`, and refuse it if there are too many. A cost of -1 gives one back.

    Without `shared`, or with Redis down, each process counts for itself.
    """
    most, seconds = map(int, settings.RATES[name].split("/"))
    window, into = divmod(int(time.time()), seconds)
    key = f"rate:{name}:{window}:{sha256(str(who).encode()).hexdigest()[:24]}"
    used = redis.attempt(lambda: _count(caches["default"], key, cost, seconds)) if shared else None
    if used is None:
        used = _count(caches["local"], key, cost, seconds)
    if used > most and cost > 0:
        wait = seconds - into
        raise Problem("rate_limited", f"That was too many in a short time. Try again in {wait} s.", retry_after=wait)


def _count(cache: BaseCache, key: str, cost: int, seconds: int) -> int:
    try:
        return cache.incr(key, cost)
    except ValueError:
        return cost if cache.add(key, cost, seconds + 1) else cache.incr(key, cost)


def address(request: HttpRequest) -> str:
    """Who a caller is for limits by address. One IPv6 subscriber holds a whole /64."""
    text = request.META.get("REMOTE_ADDR", "")
    try:
        parsed = ip_address(text)
    except ValueError:
        return text
    if isinstance(parsed, IPv6Address):
        return str(parsed.ipv4_mapped or ip_network((int(parsed), 64), strict=False))
    return text
