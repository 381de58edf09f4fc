"""Reading where a race stands, in a number of queries that no number of players or moves changes."""

from collections.abc import Iterable
from datetime import UTC, datetime
from typing import Any, NamedTuple
from uuid import UUID

from django.db.models import Prefetch, QuerySet

from competitions.races.models import Entrant, Race
from games import snapshots
from games.engine import VARIANTS
from games.history import State
from leaderboard.services import ratings

from . import placing, starting
from .locking import no_such_race

MOST_LIVE = 20

_LATEST_ACTIONS = """
    SELECT e.id, e.game_id, a.version, a.state, a.at FROM races_entrant e
    JOIN games_action a ON a.game_id = e.game_id AND a.version = (
        SELECT MAX(version) FROM games_action WHERE game_id = e.game_id
    )
    WHERE e.race_id = %s
"""


class Reading(NamedTuple):
    """It knows the seed and every card: clients get `showing.race` of it."""

    race: Race
    entrants: list[Entrant]
    latest: dict[UUID, tuple[State, datetime]]
    """While it runs: for each game that has an action, its state after the last one, and when that came."""
    ratings: dict[int, Any]
    """In a rated race, by player."""


def load(race_id: UUID, now: datetime) -> Reading:
    """The race as the clock has it. Whatever is due is done first, so no reader waits for a task."""
    entrants = _entrants(race_id)
    if catch_up(entrants[0].race, now):
        entrants = _entrants(race_id)
    race = entrants[0].race
    return Reading(race, entrants, _latest(race, now), _ratings(race, entrants))


def after_moves(reading: Reading, now: datetime) -> Reading:
    """The same race with the moves made since, for one query."""
    return reading._replace(latest=_latest(reading.race, now))


def catch_up(race: Race, now: datetime) -> bool:
    """Whether the race had to be dealt or ended."""
    if race.dealing:
        return starting.deal_if_possible(race, now)
    if race.is_up(now) and not race.settled:
        placing.settle(race, now)
        return True
    return False


def races_of(player_id: int) -> QuerySet[Race]:
    return _listed().filter(entrants__player_id=player_id, entrants__second=False)


def live(now: datetime) -> QuerySet[Race]:
    """Quick matches that anyone may watch now. A link race is found only by its link."""
    return _listed().filter(quick=True, settled=False, contest__closes_at__gt=now).order_by("-created_at")[:MOST_LIVE]


def _listed() -> QuerySet[Race]:
    entrants = Prefetch("entrants", Entrant.objects.select_related("player").defer("line"))
    return Race.objects.select_related("contest").prefetch_related(entrants)


def _entrants(race_id: UUID) -> list[Entrant]:
    """One statement, so that the race and its entrants are of the same instant."""
    entrants = list(
        Entrant.objects.filter(race_id=race_id).select_related("player", "race__contest__deal", "race__rematch")
    )
    if not entrants:
        raise no_such_race()
    return entrants


def _latest(race: Race, now: datetime) -> dict[UUID, tuple[State, datetime]]:
    if race.deal is None or race.status(now) != Race.Status.RUNNING:
        return {}
    variant, seed = VARIANTS[race.variant], race.deal.seed
    rows: Iterable[Any] = Entrant.objects.raw(_LATEST_ACTIONS, [race.pk.hex])
    return {
        row.game_id: (
            snapshots.state_from(row.state, game_id=row.game_id, variant=variant, seed=seed, version=row.version),
            row.at.replace(tzinfo=UTC),
        )
        for row in rows
    }


def _ratings(race: Race, entrants: list[Entrant]) -> dict[int, Any]:
    if not race.rated:
        return {}
    if race.settled:
        return ratings.changes(race.pk)
    return ratings.of_many([entrant.player_id for entrant in entrants if entrant.player_id], race.variant)
