"""How far an entrant has come: all that opponents and spectators learn while a race runs."""

from dataclasses import dataclass
from datetime import datetime
from functools import lru_cache
from typing import Any
from uuid import UUID

from competitions.progress import Progress
from competitions.races.models import Entrant, Race
from games import history
from games.engine import VARIANTS, deal, replay

LatestAction = tuple[history.State, datetime]
"""A game's state after its latest action, and when the server received that action."""


@dataclass
class Lane:
    """Where one entrant stands at one moment."""

    entrant: Entrant
    status: str
    reached: Progress
    won_at: datetime | None = None
    moved_at: datetime | None = None
    place: int | None = None
    rating: dict[str, Any] | None = None
    in_rematch: bool = False

    @property
    def progress(self) -> float:
        return round(self.reached.share(self.entrant.race.rules), 4)

    @property
    def seconds(self) -> float | None:
        return round((self.won_at - self.entrant.race.after(0)).total_seconds(), 3) if self.won_at else None


def lanes(race: Race, entrants: list[Entrant], latest: dict[UUID, LatestAction], now: datetime) -> list[Lane]:
    """A winner has a place while others play on, unless a win that was received earlier is still being verified."""
    found = [_lane(race, entrant, latest, now) for entrant in entrants]
    wins = [lane.won_at for lane in found if lane.won_at]
    unverified = [lane.moved_at for lane in found if lane.status == "verifying" and lane.moved_at]
    for lane in found:
        lane.place = lane.entrant.place
        if not lane.place and lane.won_at and all(time >= lane.won_at for time in unverified):
            lane.place = 1 + sum(time < lane.won_at for time in wins)
    return found


def _lane(race: Race, entrant: Entrant, latest: dict[UUID, LatestAction], now: datetime) -> Lane:
    if entrant.stopped or race.finished:
        status = "won" if entrant.won_at else "resigned" if entrant.resigned_at else "unfinished"
        return Lane(entrant, status, entrant.reached, entrant.won_at)
    at_the_deal = Progress(0, sum(race.rules.hidden), 0)
    if race.status(now) != Race.Status.RUNNING:
        return Lane(entrant, "waiting", at_the_deal)
    if entrant.pace:
        won_at = race.after(entrant.pace) if now >= race.after(entrant.pace) else None
        return Lane(entrant, "won" if won_at else "playing", of_pacer(race, entrant.pace, now), won_at)
    if entrant.game_id not in latest:
        return Lane(entrant, "playing", at_the_deal)
    state, moved_at = latest[entrant.game_id]
    status = "verifying" if state.position.won else "playing"
    return Lane(entrant, status, Progress.of(state.position, state.moves), moved_at=moved_at)


@lru_cache(maxsize=512)
def _along(variant: str, seed: str, line: str) -> tuple[Progress, ...]:
    """The progress at the deal, and after each move."""
    rules = VARIANTS[variant]
    positions = replay(rules, deal(rules, seed), history.read_line(line)).positions
    return tuple(Progress.of(position, moves) for moves, position in enumerate(positions))


def of_pacer(race: Race, pace: int, now: datetime) -> Progress:
    """A pacer plays the deal's winning line at an even speed, so where it stands follows from the clock."""
    assert race.deal
    steps = _along(race.variant, race.deal.seed, race.deal.line)
    share = min(max((now - race.after(0)).total_seconds() / pace, 0), 1)
    return steps[int(share * (len(steps) - 1))]
