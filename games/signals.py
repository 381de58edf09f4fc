"""Signals for the apps above this one."""

from django.dispatch import Signal

claim_verified = Signal()
"""Sent once for `claim`, inside the transaction that verifies it, with `claim.game.player` locked and up to date."""

batch_verified = Signal()
"""Sent with `claims`, after `claim_verified` has been sent for each, for handlers that save queries by taking many.

The claims are all in one contest, or all in none, and no two have the same player."""

game_changed = Signal()
"""Sent with `game`, a `Snapshot`, after actions are committed and when a worker finds a dead end.

After actions, `states` are the one before them and the one after each. It runs on every move, so handlers must
be quick. A crash can lose it."""

game_resigned = Signal()
"""Sent once for `game`, a `Snapshot`, inside the transaction that resigns it."""

contest_entered = Signal()
"""Sent when a `request` to `POST /games` has made a new `game` in a contest."""

game_reviewed = Signal()
"""Sent by a worker, perhaps twice, when the review of a `game` at a `version` is done. `accuracy` may be None."""
