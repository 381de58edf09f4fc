"""The kinds of competition. Each app that owns contests registers its kind in its own `kind.py`."""

from collections.abc import Callable
from dataclasses import dataclass
from datetime import datetime

from rest_framework.fields import Field

from players.models import Player

from .models import Contest


@dataclass(frozen=True)
class Kind:
    name: str
    """The `mode` of its games. A game's JSON also has a field of this name, which holds its contest's key."""
    key_field: type[Field]
    find: Callable[[Player, str, str, datetime], Contest] | None = None
    """Lets `POST /games` enter a contest. It gets the caller, a variant, the key as it was sent, and the time."""
    key_help: str = ""
    """Tells a caller of `POST /games` what to send as the key."""
    announces_games: bool = False
    """Its games begin without a call from their players, so the event socket tells them with `game_started`."""
    runs_by_the_clock: bool = False
    """Its contests never close early, and a worker makes any that is missing. `services.restoring` relies on both."""


KINDS: dict[str, Kind] = {}


def register(kind: Kind) -> None:
    KINDS[kind.name] = kind
