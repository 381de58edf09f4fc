"""API tokens: knox makes them and stores only their hashes."""

from datetime import UTC, datetime
from typing import Any, NamedTuple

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

from common import limits, sql
from common.problems import Problem

from . import signals
from .models import Player, TokenOptions

# Every call with a token runs this, and building it in the ORM would cost two thirds as much as all the rest of a move.
_FIND = sql.Frequent("""
    SELECT p.*, t.expiry, o.read_only
    FROM knox_authtoken t
    JOIN players_player p ON p.id = t.user_id
    LEFT JOIN players_tokenoptions o ON o.token_id = t.digest
    WHERE t.digest = %s AND p.is_active
""")


class Token(NamedTuple):
    """Whose a token is, and what it allows."""

    user: Player
    expiry: datetime | None
    read_only: bool


def issue(player: Player, *, name: str = "", read_only: bool = False, expires_at: datetime | None = None) -> str:
    limits.spend("tokens", player.pk)
    with transaction.atomic():
        stored, token = AuthToken.objects.create(player)
        AuthToken.objects.filter(pk=stored.pk).update(expiry=expires_at)
        TokenOptions.objects.create(token=stored, name=name, read_only=read_only)
    return token


def of_player(player_id: int | None) -> QuerySet[AuthToken]:
    """Newest first, each with its `name` and `read_only`. A token with no options has no name, and may write."""
    options = {"name": Coalesce("options__name", Value("")), "read_only": Coalesce("options__read_only", False)}
    return AuthToken.objects.annotate(**options).filter(user_id=player_id).order_by("-created")


def revoke(*, player: Player, key: str) -> None:
    """`key` is the token's first characters, which is all that can be shown of it later."""
    if not (key.isalnum() and AuthToken.objects.filter(user=player, token_key=key).delete()[0]):
        raise Problem("not_found", "You have no such token.")
    signals.recheck_sockets(player.pk)


def find(text: str) -> Token:
    """The token, if it still works."""
    owner: Any
    for owner in Player.objects.raw(_FIND, [hash_token(text)]):
        token = Token(owner, owner.expiry and owner.expiry.replace(tzinfo=UTC), bool(owner.read_only))
        check(token, writing=False)
        return token
    raise Problem("unauthenticated", "This token is unknown or revoked. POST /api/v1/tokens gives a new one.")


def check(token: Token, *, writing: bool) -> None:
    if token.expiry and token.expiry <= timezone.now():
        raise Problem("unauthenticated", "This token has expired. POST /api/v1/tokens gives a new one.")
    if writing and token.read_only:
        raise Problem("forbidden", "This token is read-only.")


class BearerAuthentication(TokenAuthentication):
    """A view whose GET changes something sets `get_writes = True`, which closes it to read-only tokens."""

    def authenticate(self, request: Request) -> tuple[Player, Token] | None:
        if found := super().authenticate(request):
            view = (request.parser_context or {}).get("view")
            check(found[1], writing=request.method not in SAFE_METHODS or getattr(view, "get_writes", False))
        return found

    def authenticate_credentials(self, token: bytes) -> tuple[Player, Token]:
        """Takes one query. Knox's own also reads all of the player's other tokens on every call."""
        found = find(token.decode("latin1"))
        return found.user, found


class BearerScheme(OpenApiAuthenticationExtension):
    target_class = BearerAuthentication
    name = "token"
    priority = 1

    def get_security_definition(self, auto_schema: Any) -> dict[str, Any]:
        return build_bearer_security_scheme_object("Authorization", "Bearer")
