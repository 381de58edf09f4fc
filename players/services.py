"""Making, merging and deleting guests and accounts."""

from django.conf import settings
from django.contrib.auth import authenticate
from django.db import IntegrityError, transaction
from django.db.models import Q
from django.http import HttpRequest

from common import limits
from common.problems import Problem
from common.queue import enqueue

from . import names, passwords, preferences, signals
from .models import Player

FINISH_DELETING = "players.tasks.finish_deleting"


def caller(request: HttpRequest) -> Player | None:
    return request.user if isinstance(request.user, Player) else None


def require_admitted(player: Player | None) -> None:
    """An invite-only server serves accounts alone."""
    if settings.INVITE_ONLY and (player is None or player.is_guest):
        how = "POST /api/v1/tokens signs in, and POST /api/v1/players signs up with a club's `invite`."
        raise Problem("unauthenticated", "This server is invite-only, so it needs an account.", for_programs=how)


def require_invite(invite: str) -> None:
    if settings.INVITE_ONLY and not any(good for _, good in signals.invite_shown.send(None, invite=invite)):
        detail = "This server is invite-only. To get an account, follow the invite link of one of its clubs."
        raise Problem("invite_only", detail, for_programs="Send the link's last part as `invite`.", status=403)


def lock_player(player_id: int) -> Player | None:
    """Whatever changes a player's results takes this lock first, so that no two can deadlock. None if they are gone."""
    return Player.objects.filter(pk=player_id).select_for_update(no_key=True).first()


def lock_caller(player: Player) -> None:
    """Make one player's calls take turns, so that two at once cannot both take their last free place."""
    if not lock_player(player.pk):
        raise Problem("unauthenticated", "You have signed in or out in another window. Try again.")


def create_guest(*, address: str) -> Player:
    limits.spend("guests", address)
    guest = Player()
    guest.set_unusable_password()
    guest.save()
    return guest


def available_name(text: str, *, field: str = "username", spaces: bool = False, owner: Player | None = None) -> str:
    """The name as it is to be stored, if it is acceptable and looks like no account's except `owner`'s."""
    name = names.clean(text, field=field, spaces=spaces)
    alike = Player.objects.filter(Q(name_key=names.name_key(name)) | Q(name_skeleton__in=names.skeletons(name)))
    if (alike.exclude(pk=owner.pk) if owner else alike).exists():
        raise Problem("name_taken", "That name is taken, or looks too much like one that is.", field=field)
    return name


def set_nickname(*, guest: Player, nickname: str) -> None:
    """An empty one brings back the guest's default."""
    if not guest.is_guest:
        raise Problem("forbidden", "Only a guest has a nickname. An account goes by its name.")
    limits.spend("sign_ups", guest.pk)
    guest.chosen_nickname = nickname and available_name(nickname, field="nickname", spaces=True)
    with transaction.atomic():
        guest.save(update_fields=["chosen_nickname"])
        signals.nickname_changed.send(Player, guest=guest)


def sign_up(
    *, username: str, password: str, is_bot: bool = False, invite: str = "", caller: Player | None, address: str
) -> Player:
    """Make an account. If the caller is a guest, the guest becomes it."""
    limits.spend("sign_ups", address)
    require_invite(invite)
    player = Player(username=available_name(username), is_bot=is_bot)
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
            chosen = {player.pk: player.settings for player in both}
            # What the account has chosen stands, and the guest's choices fill in the rest.
            preferences.change(account, chosen[guest.pk] | chosen.get(account.pk, {}))
            signals.player_merged.send(Player, guest=guest, account=account)
            signals.recheck_sockets(guest.pk)
            Player.objects.filter(pk=guest.pk).delete()


def save_changes(player: Player) -> None:
    """Save a change of name, bot flag or suspension, and tell the boards and open sockets about it."""
    with transaction.atomic():
        same = Player.objects.filter(pk=player.pk, is_bot=player.is_bot, is_active=player.is_active)
        only_renamed = same.exclude(username=None).exists()
        try:
            player.save()
        except IntegrityError as error:
            raise Problem("name_taken", f"The name {player.username} is taken.", field="username") from error
        signals.player_changed.send(Player, player=player, only_renamed=only_renamed)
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
        lock_player(player.pk)
        if any(more for _, more in signals.player_leaving.send(Player, player=player)):
            return True
        signals.player_removed.send(Player, player=player)
        player.delete()
        return False
