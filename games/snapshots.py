"""Reading where a game stands, at a cost that does not grow with its history."""

from dataclasses import dataclass
from datetime import UTC, datetime
from functools import cached_property
from typing import Any, NamedTuple, Self, get_args
from uuid import UUID

from django.db import DEFAULT_DB_ALIAS

from common import sql
from common.problems import Problem

from . import history
from .engine import VARIANTS, Variant, VisiblePosition, deal, finish, is_stuck, legal_moves, safe_moves, visible
from .engine.actions import State, Status, status_of
from .models import Action, Contest, ContestOrPractice

STATUSES = get_args(Status.__value__)


class View(NamedTuple):
    """What a player sees of a position, and may do there."""

    stuck: bool | None
    """None if the quick search could not tell."""
    position: VisiblePosition
    legal_moves: list[str]
    safe_moves: list[str]
    finish: list[str] | None

    @classmethod
    def of(cls, variant: Variant, state: State) -> Self:
        position = state.position
        legal = legal_moves(variant, position)
        rest = finish(variant, position, state.unseen, legal)
        return cls(
            state.dead_end or is_stuck(variant, position, state.unseen, legal),
            visible(variant, position),
            list(map(str, legal)),
            list(map(str, safe_moves(variant, position, legal))),
            None if rest is None else list(map(str, rest)),
        )


class LatestClaim(NamedTuple):
    id: UUID
    status: str


@dataclass(frozen=True)
class Snapshot(ContestOrPractice):
    """All that a move and its answer need. It knows the seed and every card, so clients get it only as serialized."""

    id: UUID
    player_id: int
    variant: Variant
    seed: str
    contest: Contest | None
    started_at: datetime
    clock_started_at: datetime
    paused_at: datetime | None
    replaced_by: UUID | None
    resigned_at: datetime | None
    assisted: bool
    par: int | None
    par_proven: bool
    difficulty: str | None
    claim: LatestClaim | None
    state: State

    @cached_property
    def view(self) -> View:
        return View.of(self.variant, self.state)

    @property
    def status(self) -> str:
        return status_of(self.state, resigned=bool(self.resigned_at), is_stuck=lambda: self.view.stuck)


# This runs for every move over REST, and the ORM takes longer to build such a query than the database takes to run it.
_LOAD = """
    SELECT d.variant, d.seed, d.par, d.par_proven, d.difficulty, g.started_at, g.replaced_by, g.resigned_at, g.assisted,
           g.clock_started_at, g.paused_at, c.id, c.status, a.version, a.state,
           k.id, k.kind, k.key, k.deal_id, k.opens_at, k.closes_at, k.allows_undo, k.takes_lines
    FROM games_game g
    JOIN games_deal d ON d.id = g.deal_id
    LEFT JOIN games_contest k ON k.id = g.contest_id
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
    values: list[Any] = [value.replace(tzinfo=UTC) if isinstance(value, datetime) else value for value in row]
    key, seed, par, par_proven, level, started_at, replaced_by, resigned_at, assisted = values[:9]
    clock_started_at, paused_at, claim, claim_status, version, cache, *contest = values[9:]
    return Snapshot(
        id=game_id,
        player_id=player_id,
        variant=VARIANTS[key],
        seed=seed,
        contest=Contest.from_db(DEFAULT_DB_ALIAS, [], contest) if contest[0] else None,
        started_at=started_at,
        clock_started_at=clock_started_at or started_at,
        paused_at=paused_at,
        replaced_by=replaced_by and UUID(str(replaced_by)),
        resigned_at=resigned_at,
        assisted=assisted,
        par=par,
        par_proven=par_proven,
        difficulty=level or None,
        claim=LatestClaim(UUID(str(claim)), claim_status) if claim else None,
        state=state_from(cache, game_id=game_id, variant=VARIANTS[key], seed=seed, version=version or 0),
    )


def state_at(game: Snapshot, version: int) -> State:
    statement = "SELECT state FROM games_action WHERE game_id = %s AND version = %s"
    row = sql.run(statement, [game.id, version]) if version else None
    return state_from(row[0] if row else None, game_id=game.id, variant=game.variant, seed=game.seed, version=version)


def state_from(cache: str | None, *, game_id: UUID, variant: Variant, seed: str, version: int) -> State:
    """A state from its action's cache or, if that is empty, from the seed and the actions."""
    if cache:
        return State.decode(version, cache)
    return history.rebuild(variant, deal(variant, seed), actions(game_id, up_to=version))


def actions(game_id: UUID, *, up_to: int) -> list[str]:
    if not up_to:
        return []
    taken = Action.objects.filter(game_id=game_id, version__lte=up_to).order_by("version")
    return list(taken.values_list("action", flat=True))


def line(game_id: UUID, *, version: int) -> list[str]:
    return history.line_of(actions(game_id, up_to=version))
