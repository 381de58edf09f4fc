"""Reading where a game stands, at a cost that does not grow with its history."""

from datetime import UTC, date, datetime
from typing import NamedTuple
from uuid import UUID

from common import sql
from common.problems import Problem
from games import history
from games.engine import VARIANTS, Variant, deal
from games.history import State
from games.models import is_open


class Snapshot(NamedTuple):
    """All that a move and its answer need. It knows the seed and every card: clients get `showing.game` of it."""

    id: UUID
    player_id: int
    variant: Variant
    seed: str
    mode: str
    daily: date | None
    race: UUID | None
    started_at: datetime
    closes_at: datetime | None
    assisted: bool
    par: int | None
    par_proven: bool
    difficulty: str
    claim: tuple[UUID, str] | None
    """The latest claim's id and status."""
    state: State

    def in_open_contest(self, now: datetime) -> bool:
        return is_open(self.closes_at, now)


_LOAD = """
    SELECT d.variant, d.seed, g.mode, y.date, g.race, g.started_at, g.closes_at, g.assisted,
           d.par, d.par_proven, d.difficulty, c.id, c.status, a.version, a.state
    FROM games_game g
    JOIN games_deal d ON d.id = g.deal_id
    LEFT JOIN games_daily y ON y.id = g.daily_id
    LEFT JOIN games_claim c ON c.id = (
        SELECT id FROM games_claim WHERE game_id = g.id ORDER BY received_at DESC, version DESC LIMIT 1
    )
    LEFT JOIN games_action a ON a.game_id = g.id AND a.version = (
        SELECT MAX(version) FROM games_action WHERE game_id = g.id
    )
    WHERE g.id = %s AND g.player_id = %s AND g.started_at <= %s
"""


def topic(game_id: UUID) -> str:
    return f"game.{game_id.hex}"


def load(game_id: UUID, *, player_id: int, now: datetime) -> Snapshot:
    """The game, for its owner. To anyone else it does not exist."""
    row = sql.run(_LOAD, [game_id, player_id, now])
    if row is None:
        raise Problem("not_found", "You have no game with this id.")
    key, seed, mode, daily, race, started_at, closes_at, assisted, par, proven, level, claim, status, version, text = (
        row
    )
    return Snapshot(
        id=game_id,
        player_id=player_id,
        variant=VARIANTS[key],
        seed=seed,
        mode=mode,
        daily=daily,
        race=race and UUID(str(race)),
        started_at=started_at.replace(tzinfo=UTC),
        closes_at=closes_at and closes_at.replace(tzinfo=UTC),
        assisted=assisted,
        par=par,
        par_proven=proven,
        difficulty=level,
        claim=claim and (UUID(str(claim)), status),
        state=state_from(text, game_id=game_id, variant=VARIANTS[key], seed=seed, version=version or 0),
    )


def state_at(game: Snapshot, version: int) -> State:
    statement = "SELECT state FROM games_action WHERE game_id = %s AND version = %s"
    row = sql.run(statement, [game.id, version]) if version else None
    return state_from(row[0] if row else None, game_id=game.id, variant=game.variant, seed=game.seed, version=version)


def state_from(cache: str | None, *, game_id: UUID, variant: Variant, seed: str, version: int) -> State:
    """A state from its action's cache or, with none, from the seed and the actions."""
    if cache:
        return State.decode(version, cache)
    return history.rebuild(variant, deal(variant, seed), actions(game_id, up_to=version))


def actions(game_id: UUID, *, up_to: int) -> list[str]:
    if not up_to:
        return []
    statement = "SELECT action FROM games_action WHERE game_id = %s AND version <= %s ORDER BY version"
    return [action for (action,) in sql.rows(statement, [game_id, up_to])]


def line(game_id: UUID, *, version: int) -> list[str]:
    return history.line_of(actions(game_id, up_to=version))
