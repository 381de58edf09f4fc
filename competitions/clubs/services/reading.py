"""A club as one of its members sees it."""

from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import NamedTuple
from uuid import UUID

from django.db.models import Exists, OuterRef, QuerySet

from competitions.clubs.models import MEMBERS, Club, ClubDeal, Member, Role
from games.models import Game

from . import access, dealing, results, schedule
from .results import DealResults, Result
from .schedule import ClubDay


class TodaysDeal(NamedTuple):
    variant: str
    players: int
    result: Result | None
    """The viewer's own."""


@dataclass
class Overview:
    club: Club
    me: Member
    members: int
    today: ClubDay | None
    next_day: ClubDay | None
    deals: list[TodaysDeal]
    results: list[DealResults]

    @property
    def invite(self) -> str | None:
        """Only organisers get it, so that they decide who is asked in."""
        return self.club.invite if self.me.is_organiser and not self.club.closed_at else None


def overview(club_id: UUID, player_id: int | None, now: datetime) -> Overview:
    me = access.member(club_id, player_id)
    club = me.club
    dealing.visit(club, now)
    today, next_day = schedule.today_and_next(club, now)
    deals, todays = {}, results.between(club, today.date, today.date, now) if today else []
    if today:
        # A variant that has no deal yet gets one when a member asks to play it.
        deals = {variant: TodaysDeal(variant, 0, None) for variant in club.variants if not club.closed_at}
        for day in todays:
            players = sum(result.counts for result in day.results)
            deals[day.deal.variant] = TodaysDeal(day.deal.variant, players, day.of(me))
    return Overview(club, me, access.members(club_id).count(), today, next_day, list(deals.values()), todays)


def with_deals_to_start(player_id: int, now: datetime) -> QuerySet[Club]:
    """The player's clubs that have an open deal which the player has not started."""
    # No club's date lags UTC's by more, so its earlier deals need not be read.
    recent = ClubDeal.objects.filter(club=OuterRef("pk"), date__gte=now.date() - timedelta(days=2))
    started = Game.objects.filter(contest=OuterRef("pk"), player=player_id)
    waiting = recent.filter(~Exists(started), contest__opens_at__lte=now, contest__closes_at__gt=now)
    own = Club.objects.filter(pk__in=access.memberships(player_id).values("club"), closed_at=None)
    return own.filter(Exists(waiting)).order_by("name")


def member_list(me: Member) -> QuerySet[Member]:
    """Longest-standing first. Organisers also get those who are waiting and those who were removed."""
    roles = (*MEMBERS, Role.WAITING, Role.REMOVED) if me.is_organiser else MEMBERS
    listed = me.club.members.filter(role__in=roles, player__is_active=True)
    return listed.select_related("player").order_by("joined_at", "pk")
