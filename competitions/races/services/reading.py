"""Reading races from the database. The number of queries does not grow with the number of players or moves."""

from dataclasses import dataclass, field, replace
from datetime import datetime
from functools import cached_property
from typing import Any
from uuid import UUID

from django.db.models import OuterRef, Prefetch, QuerySet, Subquery

from competitions.races.models import Entrant, Race
from games import snapshots
from games.models import Action
from leaderboard.services import ratings

from . import lobbies, placing, progress, starting
from .locking import no_such_race, seat_of
from .progress import Lane, LatestAction

MOST_LIVE = 20


@dataclass(frozen=True)
class RaceView:
    """A race at one moment, for one viewer. It knows the seed and every card, so clients get it only as serialized."""

    race: Race
    entrants: list[Entrant]
    now: datetime
    viewer_id: int | None
    latest: dict[UUID, LatestAction] = field(default_factory=dict)
    """While the race runs: the latest action of each game that has one, by the game's id."""
    ratings: dict[int, Any] = field(default_factory=dict)
    """In a rated race: each player's rating, by the player's id."""
    in_rematch: frozenset[int] = frozenset()
    """The ids of the players who have joined this race's rematch."""
    waiting_for: tuple[str | None, ...] = ()
    """In the lobby of a rematch: the names of the last race's players who have not joined."""

    @cached_property
    def own(self) -> Entrant | None:
        return seat_of(self.entrants, self.viewer_id)

    @property
    def status(self) -> str:
        return self.race.status(self.now)

    @property
    def host(self) -> Entrant | None:
        return None if self.race.quick else lobbies.host(self.entrants)

    @property
    def may_start(self) -> bool:
        return bool(self.own and not self.race.lobby_closed and lobbies.may_start(self.entrants, self.own, self.now))

    @property
    def own_game_id(self) -> UUID | None:
        return self.own.game_id if self.own and self.status != Race.Status.COUNTDOWN else None

    @property
    def rematch(self) -> Race | None:
        """Anyone who has a lobby's id can join it, so spectators learn of a rematch only once it has started."""
        rematch = getattr(self.race, "rematch", None)
        return rematch if rematch and (self.own or rematch.lobby_closed) else None

    @property
    def rematch_started(self) -> bool:
        return bool(self.rematch and self.rematch.lobby_closed)

    @property
    def lanes(self) -> list[Lane]:
        lanes = progress.lanes(self.race, self.entrants, self.latest, self.now)
        for lane in lanes:
            lane.rating = self.ratings.get(lane.entrant.player_id or 0)
            lane.in_rematch = lane.entrant.player_id in self.in_rematch
        return lanes

    @property
    def by_place(self) -> list[Entrant]:
        return sorted(self.entrants, key=lambda entrant: entrant.place or 0)


def load(race_id: UUID, viewer_id: int | None, now: datetime) -> RaceView:
    """The race as it stands. If it is due to be dealt or ended, that is done first, so no reader waits for a worker."""
    entrants = _entrants(race_id)
    if catch_up(entrants[0].race, now):
        entrants = _entrants(race_id)
    race = entrants[0].race
    in_rematch = race.rematch.entrants.values_list("player", flat=True) if hasattr(race, "rematch") else ()
    return RaceView(
        race,
        entrants,
        now,
        viewer_id,
        latest=_latest_actions(race, now),
        ratings=_ratings(race, entrants),
        in_rematch=frozenset(filter(None, in_rematch)),
        waiting_for=tuple(entrant.name for entrant in lobbies.awaited(race, entrants)),
    )


def after_moves(view: RaceView, now: datetime) -> RaceView:
    """The same race with the moves that were made since it was read. This takes one query."""
    return replace(view, now=now, latest=_latest_actions(view.race, now))


def catch_up(race: Race, now: datetime) -> bool:
    """Deal the race or end it, if either is due. True if it has changed."""
    if race.dealing:
        return starting.deal_if_possible(race, now)
    if race.time_is_up(now) and not race.finished:
        placing.end_at_the_limit(race, now)
        return True
    return False


def races_of(player_id: int) -> QuerySet[Race]:
    return _with_entrants().filter(entrants__player_id=player_id, entrants__replaced=False)


def not_started(player_id: int, now: datetime) -> QuerySet[Race]:
    """The player's races that are still a lobby or counting down, and so have no game to open yet."""
    entered = Race.objects.filter(entrants__player_id=player_id, entrants__resigned_at=None, finished=False)
    return entered.exclude(contest__opens_at__lte=now).order_by("-created_at")


def live(now: datetime, variant: str = "") -> QuerySet[Race]:
    """Quick matches that anyone may watch now. A race that was made for a link is found only by that link."""
    under_way = _with_entrants().filter(quick=True, finished=False, contest__closes_at__gt=now)
    if variant:
        under_way = under_way.filter(variant=variant)
    return under_way.order_by("-created_at")[:MOST_LIVE]


def _with_entrants() -> QuerySet[Race]:
    entrants = Prefetch("entrants", Entrant.objects.select_related("player").defer("line", "steps"))
    return Race.objects.select_related("contest").prefetch_related(entrants)


def _entrants(race_id: UUID) -> list[Entrant]:
    """The race is read in the same statement, so that it and its entrants are of the same instant."""
    entrants = Entrant.objects.filter(race_id=race_id).select_related("player", "race__contest__deal", "race__rematch")
    if not entrants:
        raise no_such_race()
    return list(entrants)


def _latest_actions(race: Race, now: datetime) -> dict[UUID, LatestAction]:
    if race.deal is None or race.status(now) != Race.Status.RUNNING:
        return {}
    latest = Action.objects.filter(game=OuterRef("game")).order_by("-version")[:1]
    rows = race.entrants.values_list("game", *(Subquery(latest.values(name)) for name in ("version", "state", "at")))
    variant, seed = race.rules, race.deal.seed
    return {
        game_id: (snapshots.state_from(cache, game_id=game_id, variant=variant, seed=seed, version=version), at)
        for game_id, version, cache, at in rows
        if version
    }


def _ratings(race: Race, entrants: list[Entrant]) -> dict[int, Any]:
    if not race.rated:
        return {}
    if race.finished:
        return ratings.changes(race.pk)
    current = {each.player_id: ratings.of(each.player_id, race.variant) for each in entrants if each.player_id}
    changes = ratings.changes(race.pk) if any(entrant.stopped for entrant in entrants) else {}
    # A race that does not count for a player so far may still come to, as long as someone plays on.
    return current | {player_id: change for player_id, change in changes.items() if change.counted}
