"""Recovery codes. The site has no email addresses, so a one-time code is how a forgotten password is reset."""

import secrets
from hashlib import sha256

from django.db import transaction
from knox.models import AuthToken

from common.problems import Problem

from . import passwords
from .models import Player
from .names import name_key

_LETTERS = "ABCDEFGHJKMNPQRSTVWXYZ23456789"


def new_code(player: Player) -> str:
    """It replaces the player's last code, and only its hash is stored."""
    code = "-".join("".join(secrets.choice(_LETTERS) for _ in range(5)) for _ in range(4))
    player.recovery_digest = _digest(code)
    player.save(update_fields=["recovery_digest"])
    return code


def recover(*, username: str, code: str, password: str, address: str) -> Player:
    """Use up the code to set a new password. Every session and token ends, since a thief may hold one."""
    passwords.validate(password)
    with passwords.limit_guesses(username=username, address=address), transaction.atomic():
        owner = Player.objects.filter(name_key=name_key(username), is_active=True)
        if not owner.filter(recovery_digest=_digest(code)).update(recovery_digest=""):
            raise Problem("unauthenticated", "That name and recovery code do not match.")
        player = owner.get()
        passwords.change(player=player, password=password)
        AuthToken.objects.filter(user=player).delete()
    return player


def _digest(code: str) -> str:
    return sha256("".join(filter(str.isalnum, code)).upper().encode()).hexdigest()
