"""System checks that stop a command when a setting is wrong, misspelt or at odds with another."""

import os
import re
from collections.abc import Iterator
from difflib import get_close_matches
from ipaddress import ip_network
from typing import Any
from urllib.parse import urlsplit

from django.conf import settings
from django.core.checks import CheckMessage, Error

from games.engine import VARIANTS

# A command that serves no page runs only these checks. Django's own would import every view first.
TAG = "samesuit"
PREFIX = "SAMESUIT_"
# The solver reads this one for itself.
MEMORY = "SAMESUIT_SOLVER_MEMORY_MB"


def check_settings(**kwargs: Any) -> Iterator[CheckMessage]:
    for number, message, hint in _faults():
        yield Error(message, hint=hint, id=f"samesuit.E{number:03}")


def _faults() -> Iterator[tuple[int, str, str]]:
    if settings.REDIS_URL and settings.ON_SQLITE:
        yield 1, "REDIS_URL is set, but the database is SQLite.", "Set DATABASE_URL to PostgreSQL, or unset REDIS_URL."
    for proxy in settings.TRUSTED_PROXIES:
        try:
            ip_network(proxy)
        except ValueError:
            yield 2, f"SAMESUIT_TRUSTED_PROXIES names {proxy!r}.", "Give addresses or networks, such as 172.16.0.0/12."
    for key in settings.DAILY_VARIANTS:
        if key not in VARIANTS:
            yield 3, f"SAMESUIT_DAILY_VARIANTS names {key!r}.", f"Choose among {','.join(VARIANTS)}."
    for name, rate in settings.RATES.items():
        if not re.fullmatch(r"[0-9]+/[1-9][0-9]*", rate):
            yield 4, f"SAMESUIT_RATE_{name.upper()} is {rate!r}.", "Write count/seconds, such as 600/10."
    if not re.fullmatch(r"[1-9][0-9]*", memory := os.environ.get(MEMORY, "1")):
        yield 7, f"{MEMORY} is {memory!r}.", "Give a whole number of megabytes."
    site = urlsplit(settings.SITE_URL)
    if settings.SITE_URL and (site.scheme not in ("http", "https") or not site.hostname or site.path):
        yield 5, f"SAMESUIT_URL is {settings.SITE_URL!r}.", "Give a scheme and a host, such as https://cards.example."
    if site.scheme == "https" and not settings.TRUSTED_PROXIES:
        yield 6, "SAMESUIT_URL is https, but no proxy is trusted.", "Set SAMESUIT_TRUSTED_PROXIES to its address."
    # Only near misses count, because Compose and Kubernetes have names of their own with this prefix.
    known = {name.removeprefix(PREFIX): name for name in (*settings.ENVIRONMENT_NAMES, MEMORY)}
    for name in sorted(os.environ.keys() - known.values()):
        if name.startswith(PREFIX) and (meant := get_close_matches(name.removeprefix(PREFIX), known, 1, 0.85)):
            yield 8, f"{name} is not a setting.", f"Did you mean {known[meant[0]]}?"
