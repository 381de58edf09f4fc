"""API tokens: knox makes them and stores only their hashes."""

from datetime import datetime
from typing import Any

from django.db import transaction
from django.db.models import QuerySet, Value
from django.db.models.functions import Coalesce
from django.utils import timezone
from drf_spectacular.extensions import OpenApiAuthenticationExtension
from drf_spectacular.plumbing import build_bearer_security_scheme_object
from knox.auth import TokenAuthentication
from knox.crypto import hash_token
from knox.models import AuthToken
from rest_framework.permissions import SAFE_METHODS
from rest_framework.request import Request

from common import limits
from common.problems import Problem

from . import signals
from .models import Player, TokenOptions

# Built once, since every call with a token looks it up. A token with no options has no name, and may write.
_TOKENS = AuthToken.objects.annotate(
    name=Coalesce("options__name", Value("")), read_only=Coalesce("options__read_only", False)
)
_WITH_OWNERS = _TOKENS.select_related("user").filter(user__is_active=True)


def issue(player: Player, *, name: str = "", read_only: bool = False, expires_at: datetime | None = None) -> str:
    limits.spend("tokens", player.pk)
    with transaction.atomic():
        stored, token = AuthToken.objects.create(player)
        AuthToken.objects.filter(pk=stored.pk).update(expiry=expires_at)
        TokenOptions.objects.create(token=stored, name=name, read_only=read_only)
    return token


def of_player(player_id: int | None) -> QuerySet[AuthToken]:
    """Newest first, each with its `name` and `read_only`."""
    return _TOKENS.filter(user_id=player_id).order_by("-created")


def revoke(*, player: Player, key: str) -> None:
    """`key` is the token's first characters, which is all that can be shown of it later."""
    if not (key.isalnum() and AuthToken.objects.filter(user=player, token_key=key).delete()[0]):
        raise Problem("not_found", "You have no such token.")
    signals.recheck_sockets(player.pk)


def find(token: str) -> AuthToken:
    """The stored token, with its `user`, if it still works."""
    for stored in _WITH_OWNERS.filter(digest=hash_token(token)):
        check(stored, writing=False)
        return stored
    raise Problem("unauthenticated", "This token is unknown or revoked. POST /api/v1/tokens gives a new one.")


def check(stored: AuthToken, *, writing: bool) -> None:
    if stored.expiry and stored.expiry <= timezone.now():
        raise Problem("unauthenticated", "This token has expired. POST /api/v1/tokens gives a new one.")
    if writing and stored.read_only:
        raise Problem("forbidden", "This token is read-only.")


class BearerAuthentication(TokenAuthentication):
    """A view whose GET changes something sets `get_writes = True`, which closes it to read-only tokens."""

    def authenticate(self, request: Request) -> tuple[Player, AuthToken] | None:
        if found := super().authenticate(request):
            view = (request.parser_context or {}).get("view")
            check(found[1], writing=request.method not in SAFE_METHODS or getattr(view, "get_writes", False))
        return found

    def authenticate_credentials(self, token: bytes) -> tuple[Player, AuthToken]:
        """Takes one query. Knox's own also reads all of the player's other tokens on every call."""
        stored = find(token.decode("latin1"))
        return stored.user, stored


class BearerScheme(OpenApiAuthenticationExtension):
    target_class = BearerAuthentication
    name = "token"
    priority = 1

    def get_security_definition(self, auto_schema: Any) -> dict[str, Any]:
        return build_bearer_security_scheme_object("Authorization", "Bearer")
