"""Making, merging and deleting guests and accounts."""

from django.contrib.auth import authenticate
from django.core.exceptions import ValidationError
from django.db import IntegrityError, transaction
from django.http import HttpRequest

from common import limits
from common.problems import Problem
from common.queue import enqueue

from . import passwords, signals
from .models import GUEST_NAME, Player, name_key

FINISH_DELETING = "players.tasks.finish_deleting"


def caller(request: HttpRequest) -> Player | None:
    return request.user if isinstance(request.user, Player) else None


def create_guest(*, address: str) -> Player:
    limits.spend("guests", address)
    guest = Player()
    guest.set_unusable_password()
    guest.save()
    return guest


def sign_up(*, username: str, password: str, is_bot: bool = False, caller: Player | None, address: str) -> Player:
    """Make an account. If the caller is a guest, the guest becomes it."""
    limits.spend("sign_ups", address)
    player = Player(username=Player.normalize_username(username), is_bot=is_bot)
    try:
        Player._meta.get_field("username").clean(player.username, player)
    except ValidationError as error:
        raise Problem("malformed", error.messages[0], field="username") from error
    passwords.validate(password)
    player.set_password(password)
    with transaction.atomic():
        # Locked, so that of two sign-ups by one guest the second makes a new account instead of renaming the first.
        guest = caller and Player.objects.select_for_update().filter(pk=caller.pk, username=None).first()
        if guest:
            guest.username, guest.password, guest.is_bot = player.username, player.password, is_bot
            player = guest
        save_changes(player)
    return player


def sign_in(request: HttpRequest, *, username: str, password: str) -> Player:
    """The account with this name and password. If the caller is a guest, the account gets the guest's games."""
    player = authenticate(request, username=username, password=password)
    if not isinstance(player, Player):
        raise Problem("unauthenticated", "That name and password do not match an active account.")
    merge(guest=caller(request), account=player)
    return player


def merge(*, guest: Player | None, account: Player) -> None:
    if guest is None or not guest.is_guest:
        return
    with transaction.atomic():
        # Both are locked: a second sign-in by this guest finds it gone, and another guest's merge waits its turn.
        both = Player.objects.select_for_update().filter(pk__in=[guest.pk, account.pk]).order_by("pk")
        if any(player.is_guest for player in both):
            signals.player_merged.send(Player, guest=guest, account=account)
            signals.recheck_sockets(guest.pk)
            Player.objects.filter(pk=guest.pk).delete()


def save_changes(player: Player) -> None:
    """Save a change of name, bot flag or suspension, and tell the boards and open sockets about it."""
    taken = Problem("name_taken", f"The name {player.username} is taken, whatever its letter case.", field="username")
    if player.username and name_key(player.username) == name_key(GUEST_NAME):
        raise taken
    with transaction.atomic():
        try:
            player.save()
        except IntegrityError as error:
            raise taken from error
        signals.player_changed.send(Player, player=player)
        signals.recheck_sockets(player.pk)


def delete_player(player: Player) -> None:
    """Close the account now. A worker deletes a long history in parts, so that it never locks out others' moves."""
    with transaction.atomic():
        signals.recheck_sockets(player.pk)
        if delete_part(player):
            Player.objects.filter(pk=player.pk).update(is_active=False, leaving=True)
            enqueue(FINISH_DELETING, queue="upkeep")


def delete_part(player: Player) -> bool:
    """Delete one part of the player's history, and say whether more remains. With the last, delete the player."""
    with transaction.atomic():
        if any(more for _, more in signals.player_leaving.send(Player, player=player)):
            return True
        signals.player_removed.send(Player, player=player)
        player.delete()
        return False
