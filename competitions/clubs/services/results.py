"""How the members did on a club's deals.

Results follow from the games and the voids. A month of a large club has thousands of games, so a worker keeps each
closed deal's results on its row. That copy is disposable: whatever changes a result drops it, with the club locked.
"""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date, datetime, timedelta
from functools import cached_property
from typing import Any, NamedTuple

from django.db import transaction
from django.db.models import Exists, OuterRef, QuerySet

from common.problems import Problem
from common.queue import pause_between_steps
from competitions import scoring
from competitions.clubs.models import Club, ClubDeal, Member, VoidGame
from dailies.lookup import read_day
from games import snapshots
from games.models import Claim, Game
from games.services.variants import variant_named

from . import schedule

POINTS_BY_PLACE = (10, 8, 7, 6, 5, 4)
"""For a win. Every later place earns the last of these."""
POINTS_FOR_TRYING = 1
STATUSES = ("won", "playing", "unfinished", "voided", "left")
# Long enough for any move that arrived in time to have been stored.
FINAL_AFTER = timedelta(minutes=5)
DEALS_A_STEP = 20


class Result(NamedTuple):
    member: Member
    status: str
    place: int | None
    """None if it does not count."""
    points: int
    moves: int | None
    seconds: float | None
    cards_up: int

    @property
    def counts(self) -> bool:
        return self.place is not None


type Row = Sequence[Any]
"""A `Result`'s fields, with the member's id in place of the member. Standings add up tens of thousands of these.

Closed days keep their rows, so a change to these fields needs a migration that clears `kept_results`.
"""


@dataclass
class DealResults:
    deal: ClubDeal
    is_closed: bool
    members: dict[int, Member]
    rows: list[Row]
    """By place, and then those that do not count."""

    @cached_property
    def results(self) -> list[Result]:
        return [Result(self.members[row[0]], *row[1:]) for row in self.rows]

    def of(self, member: Member) -> Result | None:
        return next((result for result in self.results if result.member.pk == member.pk), None)


def opened_deals(club: Club, now: datetime) -> QuerySet[ClubDeal]:
    """No client learns anything of a deal before it opens."""
    opened = club.deals.filter(contest__opens_at__lte=now)
    return opened.select_related("contest__deal").defer("contest__deal__line").order_by("date", "variant")


def find_deal(club: Club, day: str, variant: str, now: datetime) -> ClubDeal:
    title, wanted = variant_named(variant).title, read_day(day, now)
    if day == "today":
        today, _ = schedule.today_and_next(club, now)
        wanted = today.date if today else club.date_at(now)
    deal = opened_deals(club, now).filter(date=wanted, variant=variant).first()
    if deal is None:
        raise Problem("not_found", f"The club has no deal of {title} for {wanted}.")
    return deal


def between(club: Club, first: date, last: date, now: datetime, known: Sequence[DealResults] = ()) -> list[DealResults]:
    """Those that the caller gives as `known` are not worked out again."""
    deals = list(opened_deals(club, now).filter(date__range=(first, last)))
    found = {day.deal.pk: day for day in known}
    found |= {day.deal.pk: day for day in of_deals(club, [deal for deal in deals if deal.pk not in found], now)}
    return [found[deal.pk] for deal in deals]


def of_deals(club: Club, deals: list[ClubDeal], now: datetime) -> list[DealResults]:
    """A suspended player's results are hidden, and the others move up."""
    members = club.everyone_shown
    found = [DealResults(deal, deal.contest.is_closed(now), members, []) for deal in deals]
    for day in found:
        day.rows = [row for row in day.deal.kept_results or () if row[0] in members]
    if others := {day.deal.pk: day for day in found if day.deal.kept_results is None}:
        _work_out(others, {member.player_id: number for number, member in members.items()}, now)
    return found


def _work_out(days: dict[int, DealResults], member_ids: dict[int, int], now: datetime) -> None:
    """Fill in each day's rows. The days are by their contest's id, and the members' ids by their player's."""
    voids = dict(VoidGame.objects.filter(deal__in=days).values_list("game", "by_organiser"))
    by_scoring = defaultdict(list)
    for contest_id, day in days.items():
        by_scoring[day.deal.scoring].append(contest_id)
    for scored_by, contest_ids in by_scoring.items():
        games = Game.objects.filter(contest__in=contest_ids, player__in=member_ids)
        for outcome in scoring.outcomes(games.filter(club_void=None), scored_by, now):
            day = days[outcome.game.contest_id or 0]
            going_on = not day.is_closed and (outcome.verifying or not outcome.finished)
            status = "won" if outcome.win else "playing" if going_on else "unfinished"
            day.rows.append(_row(member_ids[outcome.game.player_id], outcome, status))
        for outcome in scoring.outcomes(games.filter(pk__in=voids), scored_by, now) if voids else ():
            day, member_id = days[outcome.game.contest_id or 0], member_ids[outcome.game.player_id]
            if all(row[0] != member_id for row in day.rows):
                day.rows.append(_row(member_id, outcome, "voided" if voids[outcome.game.pk] else "left"))


def _row(member_id: int, outcome: scoring.Outcome, status: str) -> Row:
    place = None if status in ("voided", "left") else outcome.place
    points = POINTS_FOR_TRYING if place and outcome.version else 0
    if status == "won":
        points = POINTS_BY_PLACE[min(outcome.place, len(POINTS_BY_PLACE)) - 1]
    return member_id, status, place, points, outcome.moves, outcome.seconds, outcome.progress.cards_up


def keep_some(now: datetime) -> bool:
    """Keep the results of some deals that are final, the latest first. True if there may be more."""
    pending = Claim.objects.filter(game__contest=OuterRef("pk"), status=Claim.Status.PENDING)
    due = ClubDeal.objects.filter(kept_results__isnull=True, contest__closes_at__lte=now - FINAL_AFTER)
    deals = list(due.exclude(Exists(pending)).select_related("contest").order_by("-date")[:DEALS_A_STEP])
    for deal in deals:
        pause_between_steps()
        keep(deal, now)
    return len(deals) == DEALS_A_STEP


@transaction.atomic
def keep(deal: ClubDeal, now: datetime) -> None:
    if club := Club.objects.select_for_update().filter(pk=deal.club_id).first():
        club.deals.filter(pk=deal.pk).update(kept_results=of_deals(club, [deal], now)[0].rows)


def forget(clubs: Sequence[Club], player_id: int, **only: Any) -> None:
    """Drop the kept results of the deals that this player played. The clubs must be locked."""
    played = Game.objects.filter(contest=OuterRef("pk"), player=player_id)
    kept = ClubDeal.objects.filter(club__in=clubs, kept_results__isnull=False, **only)
    kept.filter(Exists(played)).update(kept_results=None)


def replay(day: DealResults, member_id: int, now: datetime) -> dict[str, Any]:
    """The seed, and a member's winning line or else their moves as the deal closed."""
    if not day.is_closed:
        raise Problem("deal_open", "The replays open when the day ends.")
    for result in day.results:
        if result.member.pk == member_id:
            games = day.deal.contest.games.filter(player=result.member.player_id, club_void__isnull=result.counts)
            for outcome in scoring.outcomes(games, day.deal.scoring, now):
                win = outcome.win
                line = win.line.split() if win else snapshots.line(outcome.game.pk, version=outcome.version)
                return {"variant": day.deal.variant, "seed": day.deal.contest.deal.seed, "line": line}
    raise Problem("not_found", "That member did not play this deal.")
