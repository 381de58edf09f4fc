"""Signals for the apps above this one, each sent inside the transaction that makes the change."""

from django.dispatch import Signal

player_changed = Signal()
"""`player` was named, renamed, suspended, restored, or moved to or from the bots. See also `only_renamed`."""

nickname_changed = Signal()
"""`guest` chose another nickname."""

player_merged = Signal()
"""Receivers move everything that `guest` owns to `account`. The guest is deleted afterwards."""

player_leaving = Signal()
"""`player` is being deleted. A receiver with many rows deletes some of them, and returns True to be called again."""

player_removed = Signal()
"""`player` is about to be deleted."""

invite_shown = Signal()
"""Somebody wants an account on an invite-only server. A receiver returns True if it knows their `invite`."""

access_changed = Signal()
"""A token or a session of the player with `player_id` may have ended."""


def recheck_sockets(player_id: int) -> None:
    """Have the player's open sockets check that their token or session still holds."""
    access_changed.send(None, player_id=player_id)
