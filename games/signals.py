"""Signals for the apps above this one."""

from django.dispatch import Signal

claim_verified = Signal()
"""Sent once for `claim`, inside the transaction that verifies it, with `claim.game.player` locked and up to date."""

game_changed = Signal()
"""Sent after actions are committed, with `game`, a `Snapshot`. It runs on every move, so handlers must be quick."""

games_removed = Signal()
"""Sent inside the transaction that deletes some of a leaving `player`'s games, with the ids of their `contests`."""
