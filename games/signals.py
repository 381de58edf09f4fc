"""News for the apps above this one."""

from django.dispatch import Signal

claim_verified = Signal()
"""Sent once for `claim`, inside the transaction that verifies it. A handler may set its `rank` and `ranked`."""

game_changed = Signal()
"""Sent after actions are committed, with `game`, a `Snapshot`. It runs on every move, so handlers only pass it on."""
