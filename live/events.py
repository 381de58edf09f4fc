"""Events tell open sockets that something changed.

An event carries no more than an id or a version. A socket that hears one reads the database, so events may be repeated
or merged, and a socket that missed some catches up at its next routine check.
"""

from dataclasses import dataclass


@dataclass(frozen=True)
class Event:
    topic: str
    """What the event is about, such as one game. A socket listens to a few topics."""


@dataclass(frozen=True)
class Changed(Event):
    """Anything that has no event of its own."""


@dataclass(frozen=True)
class Moved(Event):
    """A game took some actions, and has reached this version."""

    version: int


@dataclass(frozen=True)
class ClaimChanged(Event):
    """The claim with this id was decided, or what is known about it has changed."""

    claim: str


@dataclass(frozen=True)
class AccessChanged(Event):
    """A player's token or session may have ended."""


def player_topic(player_id: int) -> str:
    return f"player.{player_id}"


def news_topic(player_id: int) -> str:
    """For what only the player's event sockets need to hear."""
    return f"news.{player_id}"
