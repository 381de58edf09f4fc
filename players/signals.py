"""News for the apps above this one, sent inside the transaction that makes the change, and for open sockets."""

from django.dispatch import Signal

from common import news

player_changed = Signal()
"""`player` was named, renamed, suspended, restored, or moved to or from the bots."""

player_merged = Signal()
"""All that is `guest`'s now belongs to `account`. The guest is deleted afterwards."""

player_leaving = Signal()
"""`player` is to be deleted. A handler that holds more than one short transaction can take deletes a part of it, and
returns True to be asked again."""

player_removed = Signal()
"""`player` is about to be deleted."""


def topic(player_id: int) -> str:
    return f"player.{player_id}"


def recheck_sockets(player_id: int) -> None:
    """Have the player's open sockets check that their token or session still holds."""
    news.publish(topic(player_id))
