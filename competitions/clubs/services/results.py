"""How the members did on a club's deals. Nothing is stored: results follow from the games and the voids."""

from collections import defaultdict
from dataclasses import dataclass, field
from datetime import date, datetime
from typing import Any

from django.db.models import QuerySet

from common.problems import Problem
from competitions import scoring
from competitions.clubs.models import Club, ClubDeal, Member, VoidGame
from dailies.lookup import read_day
from games import snapshots
from games.models import Game
from games.services.variants import variant_named

from . import schedule

POINTS_BY_PLACE = (10, 8, 7, 6, 5, 4)
"""For a win. Every later place earns the last of these."""
POINTS_FOR_TRYING = 1
STATUSES = ("won", "playing", "unfinished", "voided", "left")


@dataclass
class Result:
    member: Member
    outcome: scoring.Outcome
    status: str

    @property
    def counts(self) -> bool:
        return self.status not in ("voided", "left")

    @property
    def place(self) -> int | None:
        return self.outcome.place if self.counts else None

    @property
    def points(self) -> int:
        if self.status == "won":
            return POINTS_BY_PLACE[min(self.outcome.place, len(POINTS_BY_PLACE)) - 1]
        return POINTS_FOR_TRYING if self.counts and self.outcome.version else 0


@dataclass
class DealResults:
    deal: ClubDeal
    is_closed: bool
    results: list[Result] = field(default_factory=list)
    """By place, and then those that do not count."""

    def of(self, member: Member) -> Result | None:
        return next((result for result in self.results if result.member.pk == member.pk), None)


def opened_deals(club: Club, now: datetime) -> QuerySet[ClubDeal]:
    """No client learns anything of a deal before it opens."""
    opened = club.deals.filter(contest__opens_at__lte=now)
    return opened.select_related("contest__deal").order_by("date", "variant")


def find_deal(club: Club, day: str, variant: str, now: datetime) -> ClubDeal:
    title, wanted = variant_named(variant).title, read_day(day, now)
    if day == "today":
        today, _ = schedule.today_and_next(club, now)
        wanted = today.date if today else club.date_at(now)
    deal = opened_deals(club, now).filter(date=wanted, variant=variant).first()
    if deal is None:
        raise Problem("not_found", f"The club has no deal of {title} for {wanted}.")
    return deal


def between(club: Club, first: date, last: date, now: datetime) -> list[DealResults]:
    return of_deals(club, list(opened_deals(club, now).filter(date__range=(first, last))), now)


def of_deals(club: Club, deals: list[ClubDeal], now: datetime) -> list[DealResults]:
    """A suspended player's results are hidden, and the others move up."""
    found = {deal.pk: DealResults(deal, deal.contest.is_closed(now)) for deal in deals}
    members = {each.player_id: each for each in club.members.filter(player__is_active=True).select_related("player")}
    voids = dict(VoidGame.objects.filter(deal__in=found).values_list("game", "by_organiser"))
    by_scoring = defaultdict(list)
    for deal in deals:
        by_scoring[deal.scoring].append(deal.pk)
    for scored_by, contest_ids in by_scoring.items():
        games = Game.objects.filter(contest__in=contest_ids, player__in=members)
        for outcome in scoring.outcomes(games.filter(club_void=None), scored_by, now):
            own = found[outcome.game.contest_id or 0]
            going_on = not own.is_closed and (outcome.verifying or not outcome.finished)
            status = "won" if outcome.win else "playing" if going_on else "unfinished"
            own.results.append(Result(members[outcome.game.player_id], outcome, status))
        for outcome in scoring.outcomes(games.filter(pk__in=voids), scored_by, now) if voids else ():
            own, member = found[outcome.game.contest_id or 0], members[outcome.game.player_id]
            if not own.of(member):
                own.results.append(Result(member, outcome, "voided" if voids[outcome.game.pk] else "left"))
    return list(found.values())


def replay(day: DealResults, member_id: int) -> dict[str, Any]:
    """The seed, and a member's winning line or else their moves as the deal closed."""
    if not day.is_closed:
        raise Problem("deal_open", "The replays open when the day ends.")
    for result in day.results:
        if result.member.pk == member_id:
            outcome = result.outcome
            line = outcome.win.line.split() if outcome.win else snapshots.line(outcome.game.pk, version=outcome.version)
            return {"variant": day.deal.variant, "seed": day.deal.contest.deal.seed, "line": line}
    raise Problem("not_found", "That member did not play this deal.")
