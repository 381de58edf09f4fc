"""Settings that don't fit together stop the start."""

import os
import re
from collections.abc import Iterator
from typing import Any
from urllib.parse import urlsplit

from django.conf import settings
from django.core.checks import CheckMessage, Error
from django.core.checks import Warning as Caution

from games.engine import VARIANTS


def settings_fit(**kwargs: Any) -> Iterator[CheckMessage]:
    for number, message, hint in _faults():
        yield Error(message, hint=hint, id=f"samesuit.E{number:03}")
    if settings.REDIS_URL and not os.environ.get("SECRET_KEY"):
        hint = "Unless every web process shares this data folder, give them all one SECRET_KEY."
        yield Caution("The secret key is this data folder's own.", hint=hint, id="samesuit.W001")


def _faults() -> Iterator[tuple[int, str, str]]:
    if settings.REDIS_URL and settings.ON_SQLITE:
        yield 1, "REDIS_URL is set, but the database is SQLite.", "Set DATABASE_URL to PostgreSQL, or unset REDIS_URL."
    if not settings.ON_SQLITE and "postgresql" not in str(settings.DATABASES["default"]["ENGINE"]):
        yield 2, "DATABASE_URL names a database other than PostgreSQL.", "Use postgres://user:password@host/name."
    for key in settings.DAILY_VARIANTS:
        if key not in VARIANTS:
            yield 3, f"SAMESUIT_DAILY_VARIANTS names {key!r}.", f"Choose among {','.join(VARIANTS)}."
    for name, rate in settings.RATES.items():
        if not re.fullmatch(r"[0-9]+/[1-9][0-9]*", rate):
            yield 4, f"SAMESUIT_RATE_{name.upper()} is {rate!r}.", "Write count/seconds, such as 600/10."
    if not re.fullmatch(r"[1-9][0-9]*", memory := os.environ.get("SAMESUIT_SOLVER_MEMORY_MB", "1")):
        yield 7, f"SAMESUIT_SOLVER_MEMORY_MB is {memory!r}.", "Give a whole number of megabytes."
    site = urlsplit(settings.SITE_URL)
    if settings.SITE_URL and (site.scheme not in ("http", "https") or not site.hostname or site.path):
        yield 5, f"SAMESUIT_URL is {settings.SITE_URL!r}.", "Give a scheme and a host, such as https://cards.example."
    if site.scheme == "https" and not settings.TRUSTED_PROXIES:
        yield 6, "SAMESUIT_URL is https, but no proxy is trusted.", "Set SAMESUIT_TRUSTED_PROXIES to its address."
