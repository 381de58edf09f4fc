"""API tokens: knox makes them and stores only their hashes."""

from typing import Any

from drf_spectacular.extensions import OpenApiAuthenticationExtension
from drf_spectacular.plumbing import build_bearer_security_scheme_object
from knox.auth import TokenAuthentication
from knox.crypto import hash_token
from knox.models import AuthToken

from common import limits, sql
from common.problems import Problem

from . import signals
from .models import Player

_FIELDS = ("id", "username", "is_bot", "is_active")
_OWNER = f"""
    SELECT {", ".join(f"p.{field}" for field in _FIELDS)}
    FROM knox_authtoken t JOIN players_player p ON p.id = t.user_id WHERE t.digest = %s AND p.is_active
"""


def issue(player: Player) -> str:
    limits.spend("tokens", player.pk)
    return AuthToken.objects.create(player)[1]


def revoke(*, player: Player, key: str) -> None:
    """`key` is the token's first characters, which is all that can be shown of it later."""
    if not (key.isalnum() and AuthToken.objects.filter(user=player, token_key=key).delete()[0]):
        raise Problem("not_found", "You have no such token.")
    signals.recheck_sockets(player.pk)


def owner(token: str) -> Player:
    row = sql.run(_OWNER, [hash_token(token)])
    if row is None:
        raise Problem("unauthenticated", "This token is unknown or revoked. POST /api/v1/tokens gives a new one.")
    return Player.from_db("default", _FIELDS, row)


class BearerAuthentication(TokenAuthentication):
    """One query, where knox's own would also walk all the player's tokens for expiries that ours don't have."""

    def authenticate_credentials(self, token: bytes) -> tuple[Player, None]:
        return owner(token.decode("latin1")), None


class BearerScheme(OpenApiAuthenticationExtension):
    target_class = BearerAuthentication
    name = "token"
    priority = 1

    def get_security_definition(self, auto_schema: Any) -> dict[str, Any]:
        return build_bearer_security_scheme_object("Authorization", "Bearer")
