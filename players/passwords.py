"""Every check of a password goes through one backend, so the API, the site and the admin share its limits."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from django.contrib.auth.backends import ModelBackend
from django.http import HttpRequest

from common import limits

from .models import Player, name_key


@contextmanager
def guess(*, username: str, address: str) -> Iterator[None]:
    """Count a try at a secret before it is checked, and give the try back unless the check raises."""
    name = name_key(username)
    counters = {"passwords": (name, address), "passwords_by_address": address, "passwords_by_name": name}
    for rate, who in counters.items():
        limits.spend(rate, who)
    yield
    for rate, who in counters.items():
        limits.spend(rate, who, cost=-1)


class PasswordBackend(ModelBackend):
    def authenticate(
        self, request: HttpRequest | None, username: str | None = None, password: str | None = None, **kwargs: Any
    ) -> Player | None:
        try:
            with guess(username=username or "", address=limits.address(request) if request else ""):
                player = super().authenticate(request, username, password)
                if not isinstance(player, Player):
                    raise Player.DoesNotExist
        except Player.DoesNotExist:
            return None
        return player
