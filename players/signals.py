"""Signals for the apps above this one, each sent inside the transaction that makes the change."""

from django.dispatch import Signal

player_changed = Signal()
"""`player` was named, renamed, suspended, restored, or moved to or from the bots."""

player_merged = Signal()
"""All that is `guest`'s now belongs to `account`. The guest is deleted afterwards."""

player_leaving = Signal()
"""`player` is to be deleted. A handler that holds more than one short transaction can take deletes a part of it, and
returns True to be asked again."""

player_removed = Signal()
"""`player` is about to be deleted."""

access_changed = Signal()
"""A token or a session of the player with `player_id` may have ended."""


def recheck_sockets(player_id: int) -> None:
    """Have the player's open sockets check that their token or session still holds."""
    access_changed.send(None, player_id=player_id)
