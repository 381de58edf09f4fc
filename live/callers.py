"""Who is opening a socket, and whether they may."""

from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from importlib import import_module
from io import BytesIO
from typing import Any

from django.conf import settings
from django.contrib.auth import get_user
from django.core.exceptions import DisallowedHost
from django.core.handlers.asgi import ASGIRequest

from common import cookies, limits
from common.problems import HOW_TO_SIGN_IN, Problem
from players import services, tokens
from players.models import Player

MAX_SOCKETS_PER_PLAYER = 64
MAX_STRANGERS_PER_ADDRESS = 256

_open_sockets: Counter[int | str] = Counter()


def admit(scope: Any, *, strangers: bool) -> Player | None:
    player = identify(scope)
    limits.spend("sockets", _limit_key(scope, player), shared=False)
    services.require_admitted(player)
    if player is None and not strangers:
        raise Problem("unauthenticated", HOW_TO_SIGN_IN)
    return player


def identify(scope: Any) -> Player | None:
    """The player behind a handshake: by its token, or by its cookie if the page that opened it is ours.

    A token is left in `scope["token"]`, so that each frame can be checked against what it allows.
    """
    request = _as_request(scope)
    scheme, _, token = request.headers.get("Authorization", "").partition(" ")
    if scheme.lower() == "bearer":
        scope["token"] = tokens.find(token.strip())
        return scope["token"].user
    key = cookies.session_key(request)
    if not key:
        return None
    try:
        ours = [f"{'https' if scope.get('scheme') == 'wss' else 'http'}://{request.get_host()}"]
    except DisallowedHost:
        ours = []
    if request.headers.get("Origin") not in ours + settings.CSRF_TRUSTED_ORIGINS:
        raise Problem("forbidden", "A cookie opens a socket only from this site's own pages. Programs send a token.")
    request.session = import_module(settings.SESSION_ENGINE).SessionStore(key)
    player = get_user(request)
    return player if isinstance(player, Player) else None


def require_may_write(scope: Any) -> None:
    """Refuse a socket whose token is read-only, or has expired since the handshake."""
    if token := scope.get("token"):
        tokens.check(token, writing=True)


@contextmanager
def counted(scope: Any, player: Player | None) -> Iterator[None]:
    """Count one of the caller's open sockets in this process, or refuse it if there are too many."""
    key = _limit_key(scope, player)
    if _open_sockets[key] >= (MAX_SOCKETS_PER_PLAYER if player else MAX_STRANGERS_PER_ADDRESS):
        raise Problem("rate_limited", "You have too many sockets open. Close some.", retry_after=5)
    _open_sockets[key] += 1
    try:
        yield
    finally:
        _open_sockets[key] -= 1
        if not _open_sockets[key]:
            del _open_sockets[key]


def _limit_key(scope: Any, player: Player | None) -> int | str:
    return player.pk if player else address(scope)


def _as_request(scope: Any) -> ASGIRequest:
    return ASGIRequest({**scope, "method": "GET"}, BytesIO())


def address(scope: Any) -> str:
    return limits.address(_as_request(scope))
