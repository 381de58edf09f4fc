"""How far an entrant has come: all that opponents and spectators learn while a race runs."""

from dataclasses import dataclass
from datetime import datetime
from functools import lru_cache
from typing import Any, NamedTuple
from uuid import UUID

from competitions.progress import Progress
from competitions.races.models import Entrant, Race
from games import history
from games.engine import VARIANTS, deal, replay
from games.engine.actions import State

GIVE_UP = "resign"
LatestAction = tuple[State, datetime]
"""A game's state after its latest action, and when the server received that action."""


class Step(NamedTuple):
    """One action of a computer, how many seconds into the race it comes, and the progress after it."""

    seconds: float
    action: str
    cards_up: int
    cards_hidden: int
    moves: int


@dataclass
class Lane:
    """Where one entrant stands at one moment."""

    entrant: Entrant
    status: str
    reached: Progress
    won_at: datetime | None = None
    resigned_at: datetime | None = None
    moved_at: datetime | None = None
    place: int | None = None
    rating: Any = None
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
        return Lane(entrant, status, entrant.reached, entrant.won_at, entrant.resigned_at)
    if race.status(now) != Race.Status.RUNNING:
        return Lane(entrant, "waiting", _at_the_deal(race))
    if entrant.is_computer:
        return computer_lane(race, entrant, now)
    if entrant.game_id not in latest:
        return Lane(entrant, "playing", _at_the_deal(race))
    state, moved_at = latest[entrant.game_id]
    status = "verifying" if state.position.won else "playing"
    return Lane(entrant, status, Progress.of(state.position, state.moves), moved_at=moved_at)


def computer_lane(race: Race, entrant: Entrant, now: datetime) -> Lane:
    taken = steps_taken(race, entrant, now)
    if not taken:
        return Lane(entrant, "playing", _at_the_deal(race))
    seconds, action, *counts = taken[-1]
    reached = Progress(*counts)
    if reached.cards_up == race.cards:
        return Lane(entrant, "won", reached, won_at=race.after(seconds))
    if action == GIVE_UP:
        return Lane(entrant, "resigned", reached, resigned_at=race.after(seconds))
    return Lane(entrant, "playing", reached)


def steps_taken(race: Race, entrant: Entrant, now: datetime) -> list[Step]:
    """What a computer has done by now. Its actions are timed in advance, so this follows from the clock."""
    assert race.deal
    steps = _pacer_steps(race.variant, race.deal.seed, race.deal.line, entrant.pace) if entrant.pace else entrant.steps
    elapsed = (now - race.after(0)).total_seconds()
    return [Step(*step) for step in steps if step[0] <= elapsed]


@lru_cache(maxsize=512)
def _pacer_steps(variant: str, seed: str, line: str, pace: int) -> tuple[Step, ...]:
    """A pacer plays the deal's winning line at an even speed."""
    rules, moves = VARIANTS[variant], history.read_line(line)
    positions = replay(rules, deal(rules, seed), moves).positions
    return tuple(
        Step(pace * count / len(moves), str(move), *Progress.of(positions[count], count))
        for count, move in enumerate(moves, 1)
    )


def _at_the_deal(race: Race) -> Progress:
    return Progress(0, sum(race.rules.hidden), 0)
