"""Reading tournaments. Neither the number of queries nor the size of an answer grows with the number of entrants."""

from dataclasses import dataclass
from datetime import datetime, timedelta
from functools import cached_property
from typing import Any, NamedTuple
from uuid import UUID

from django.db.models import Count, Exists, OuterRef, Prefetch, Q, QuerySet, Subquery
from django.db.models.functions import Coalesce

from common.problems import Problem
from competitions.tournaments.models import Entrant, Result, Round, Tournament
from games import snapshots
from games.models import Deal
from leaderboard.services.ranking import PAGE_SIZE, Page, Ranking

from . import access

LEADERS = 20
LISTS = ("own", "public")
HAVING_STATUS: dict[str, Q] = {
    Tournament.Status.WAITING: Q(finished_at=None, has_opened=False),
    Tournament.Status.RUNNING: Q(finished_at=None, has_opened=True),
    Tournament.Status.FINISHED: Q(finished_at__isnull=False),
}
"""Filters for a `listing`."""


@dataclass
class Overview:
    """A tournament at one moment, for one viewer. Its rounds know their deals, so clients get it only as serialized."""

    tournament: Tournament
    viewer_id: int | None
    now: datetime

    def __getattr__(self, name: str) -> Any:
        """The tournament's own fields, such as `name`, are the overview's too."""
        return getattr(self.tournament, name)

    @cached_property
    def schedule(self) -> list[Round]:
        """The rounds that have their times."""
        seated = self.tournament.rounds.exclude(stage=Round.Stage.RESERVED)
        return list(seated.select_related("contest").order_by("number"))

    @property
    def round(self) -> int:
        return sum(round.has_opened(self.now) for round in self.schedule)

    @property
    def status(self) -> str:
        return status_of(self.tournament, has_opened=self.round > 0)

    @property
    def next_round_at(self) -> datetime | None:
        """Unknown during a round, since that may end early."""
        last = self.schedule[-1] if self.schedule else None
        if last is None or not last.has_opened(self.now):
            return last.contest.opens_at if last else self.tournament.starts_at
        if last.contest.is_closed(self.now) and last.number < self.tournament.round_count:
            return last.contest.closes_at + timedelta(seconds=self.tournament.pause)
        return None

    @cached_property
    def standings(self) -> Page:
        return standings(self.tournament, self.viewer_id, size=LEADERS)

    @property
    def game_id(self) -> UUID | None:
        if not (self.round and self.viewer_id):
            return None
        own = self.schedule[self.round - 1].contest.games.filter(player=self.viewer_id, replaced_by=None)
        return own.values_list("pk", flat=True).first()

    @property
    def may_cancel(self) -> bool:
        return not self.round and access.is_host(self.tournament, self.viewer_id)

    @property
    def next_week(self) -> UUID | None:
        """The latest of its series, so that a link that was shared once leads to the coming week."""
        if not (self.tournament.weekly and self.tournament.finished_at):
            return None
        coming = Tournament.objects.filter(series=self.tournament.series, finished_at=None)
        return coming.values_list("pk", flat=True).first()


class Replay(NamedTuple):
    result: Result
    deal: Deal
    line: list[str]


def status_of(tournament: Tournament, *, has_opened: bool) -> str:
    if tournament.finished_at:
        return Tournament.Status.FINISHED
    return Tournament.Status.RUNNING if has_opened else Tournament.Status.WAITING


def overview(tournament_id: UUID, viewer_id: int | None, now: datetime) -> Overview:
    return Overview(access.find(tournament_id, viewer_id), viewer_id, now)


def standings(tournament: Tournament, viewer_id: int | None, cursor: str = "", size: int = PAGE_SIZE) -> Page:
    results = Prefetch("results", Result.objects.select_related("round").order_by("round__number"))
    entrants = tournament.entrants.filter(player__is_active=True).select_related("player").prefetch_related(results)
    own = entrants.filter(player=viewer_id, second=False).first() if viewer_id else None
    return Ranking(entrants, "-points", "id").page(cursor, size, me=own)


def round_results(tournament: Tournament, number: int, viewer_id: int | None, cursor: str = "") -> Page:
    results = _results(tournament, number)
    own = results.filter(entrant__player=viewer_id, entrant__second=False).first() if viewer_id else None
    return Ranking(results, "place", "id").page(cursor, me=own)


def replay(tournament: Tournament, number: int, entrant_id: int, now: datetime) -> Replay:
    result = _results(tournament, number).filter(entrant=entrant_id).select_related("round__contest__deal").first()
    if result is None:
        raise Problem("not_found", "That player made no move in this round.")
    if not result.round.contest.is_closed(now):
        raise Problem("deal_open", "The replays open when the round ends.")
    return Replay(result, result.round.contest.deal, snapshots.line(result.game_id, version=result.version))


def _results(tournament: Tournament, number: int) -> QuerySet[Result]:
    if not 1 <= number <= tournament.round_count:
        raise Problem("not_found", "This tournament has no round of that number.")
    results = Result.objects.filter(round__tournament=tournament, round__number=number)
    return results.filter(entrant__player__is_active=True).select_related("round", "entrant__player")


def awaited(player_id: int, now: datetime) -> QuerySet[Tournament]:
    """The tournaments that the player is in, if they start within a day or are between two rounds."""
    open_rounds = Round.objects.filter(
        tournament=OuterRef("pk"), contest__opens_at__lte=now, contest__closes_at__gt=now
    )
    entered = access.visible_to(player_id).filter(entrants__player=player_id, entrants__withdrawn=False)
    soon = entered.filter(~Exists(open_rounds), finished_at=None, starts_at__lt=now + timedelta(days=1))
    return soon.order_by("starts_at")


def listing(which: str, viewer_id: int | None, now: datetime) -> QuerySet[Any]:
    """`own` are those that the viewer made or entered, and those of their clubs. `public` are listed for anyone."""
    entrants = Entrant.objects.filter(tournament=OuterRef("pk"), player__is_active=True)
    counts = entrants.values("tournament").annotate(count=Count("pk")).values("count")
    tournaments = access.visible_to(viewer_id).annotate(
        entrant_count=Coalesce(Subquery(counts), 0),
        entered=Exists(entrants.filter(player=viewer_id or 0, withdrawn=False)),
        has_opened=Exists(Round.objects.filter(tournament=OuterRef("pk"), contest__opens_at__lte=now)),
    )
    if which == "public":
        return tournaments.filter(listed=True, club=None, maker__is_active=True)
    entered = Entrant.objects.filter(player=viewer_id or 0).values("tournament")
    return tournaments.filter(Q(pk__in=entered) | Q(maker=viewer_id or 0) | Q(club__isnull=False))
