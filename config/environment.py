"""Reads the environment for the settings. A value that cannot be read stops the start, with its name."""

import math
import os
from typing import Any
from urllib.parse import urlsplit

import environ
from django.core.exceptions import ImproperlyConfigured

# Every name that was read. `ops.checks` compares the environment with these to find misspellings.
NAMES: set[str] = set()


def text(name: str, default: str = "") -> str:
    # django-environ would read a value that starts with $, as a secret key may, as the name of another variable.
    NAMES.add(name)
    return os.environ.get(name, "").strip() or default


def words(name: str, default: tuple[str, ...] = ()) -> list[str]:
    """A list, split at commas or spaces. Unlike other settings, an empty value does not mean the default."""
    found = text(name).replace(",", " ").split()
    return found if name in os.environ else list(default)


def number[Number: (int, float)](name: str, default: Number) -> Number:
    value = text(name, str(default))
    try:
        if 0 <= (found := type(default)(value)) < math.inf:
            return found
    except ValueError:
        pass
    raise ImproperlyConfigured(f"{name} is {value!r}. Give a number from 0 up, such as {default}.")


def choice(name: str, default: str, choices: tuple[str, ...]) -> str:
    value = text(name, default)
    if value.upper() not in choices:
        raise ImproperlyConfigured(f"{name} is {value!r}. Choose among {', '.join(choices)}.")
    return value.upper()


def database(name: str) -> dict[str, Any] | None:
    if not (url := text(name)):
        return None
    try:
        known = url.partition("://")[0] in ("postgres", "postgresql")
        if known and (found := environ.Env.db_url_config(url))["NAME"]:
            return found | {"ENGINE": "common.postgresql"}
    except ValueError:
        pass
    raise _bad_url(name, "postgres://user:password@host/name")


def redis(name: str) -> str:
    url = text(name)
    try:
        parts = urlsplit(url)
        if not url or (parts.scheme in ("redis", "rediss") and parts.hostname and parts.port != 0):
            return url
    except ValueError:
        pass
    raise _bad_url(name, "redis://host or redis://:password@host:6379")


def _bad_url(name: str, form: str) -> ImproperlyConfigured:
    """The value is left out, because it may hold a password."""
    return ImproperlyConfigured(f"{name} is not of the form {form}. In a password, percent-encode any / ? # or @.")
