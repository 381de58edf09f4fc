"""API tokens: knox makes them and stores only their hashes."""

from typing import Any

from drf_spectacular.extensions import OpenApiAuthenticationExtension
from drf_spectacular.plumbing import build_bearer_security_scheme_object
from knox.auth import TokenAuthentication
from knox.crypto import hash_token
from knox.models import AuthToken

from common import limits
from common.problems import Problem

from . import signals
from .models import Player


def issue(player: Player) -> str:
    limits.spend("tokens", player.pk)
    return AuthToken.objects.create(player)[1]


def revoke(*, player: Player, key: str) -> None:
    """`key` is the token's first characters, which is all that can be shown of it later."""
    if not (key.isalnum() and AuthToken.objects.filter(user=player, token_key=key).delete()[0]):
        raise Problem("not_found", "You have no such token.")
    signals.recheck_sockets(player.pk)


def owner(token: str) -> Player:
    try:
        return Player.objects.get(auth_token_set__digest=hash_token(token), is_active=True)
    except Player.DoesNotExist:
        raise Problem("unauthenticated", "This token is unknown or revoked. POST /api/v1/tokens gives one.") from None


class BearerAuthentication(TokenAuthentication):
    """Takes one query. Knox's own also reads all of the player's other tokens on every call."""

    def authenticate_credentials(self, token: bytes) -> tuple[Player, None]:
        return owner(token.decode("latin1")), None


class BearerScheme(OpenApiAuthenticationExtension):
    target_class = BearerAuthentication
    name = "token"
    priority = 1

    def get_security_definition(self, auto_schema: Any) -> dict[str, Any]:
        return build_bearer_security_scheme_object("Authorization", "Bearer")
