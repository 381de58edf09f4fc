"""Checking and changing passwords. The API, the site and the admin use one backend, so they share its rate limits."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from django.contrib.auth.backends import AllowAllUsersModelBackend, ModelBackend
from django.contrib.auth.password_validation import validate_password
from django.core.exceptions import ValidationError
from django.http import HttpRequest

from common import limits
from common.problems import Problem

from . import signals
from .models import Player
from .names import name_key


@contextmanager
def limit_guesses(*, username: str, address: str) -> Iterator[None]:
    """Only wrong guesses count. Each is counted first and refunded if right, so parallel ones cannot pass the limit."""
    name = name_key(username)
    counters = {"passwords": (name, address), "passwords_by_address": address, "passwords_by_name": name}
    for rate, who in counters.items():
        limits.spend(rate, who)
    yield
    for rate, who in counters.items():
        limits.spend(rate, who, cost=-1)


def validate(password: str) -> None:
    try:
        validate_password(password)
    except ValidationError as error:
        raise Problem("malformed", " ".join(error.messages), field="password") from error


def change(*, player: Player, password: str) -> None:
    """The player's other sessions end. Tokens keep working, so that a bot keeps running."""
    validate(password)
    player.set_password(password)
    player.save(update_fields=["password"])
    signals.recheck_sockets(player.pk)


class PasswordBackend(ModelBackend):
    def authenticate(
        self, request: HttpRequest | None, username: str | None = None, password: str | None = None, **kwargs: Any
    ) -> Player | None:
        try:
            with limit_guesses(username=username or "", address=limits.address(request) if request else ""):
                player = AllowAllUsersModelBackend().authenticate(request, username, password)
                if not isinstance(player, Player) or player.leaving:
                    raise Player.DoesNotExist
        except Player.DoesNotExist:
            return None
        if not player.is_active:
            raise Problem("unauthenticated", "Staff have suspended this account, and its results are hidden meanwhile.")
        return player
