"""A club's weeks and months: their standings and their champions."""

import math
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from datetime import date, datetime, timedelta
from itertools import takewhile
from typing import NamedTuple, Self

from django.db.models import Exists, OuterRef

from common.problems import Problem
from competitions.clubs.models import Club, Member
from games.models import Game

from . import results, schedule
from .results import DealResults
from .schedule import DAY

SHARE_THAT_COUNTS = 5 / 7
SEASONS_A_PAGE = {"week": 6, "month": 3}


class Period(NamedTuple):
    """A week from Monday, or a month, of the club's own dates."""

    span: str
    first: date
    last: date

    @classmethod
    def holding(cls, day: date, span: str) -> Self:
        if span == Club.Season.WEEK:
            monday = day - timedelta(days=day.weekday())
            return cls(span, monday, monday + 6 * DAY)
        first = day.replace(day=1)
        return cls(span, first, (first + 31 * DAY).replace(day=1) - DAY)

    @property
    def key(self) -> str:
        return f"{self.first:%G-W%V}" if self.span == Club.Season.WEEK else f"{self.first:%Y-%m}"

    @property
    def title(self) -> str:
        month = f"{self.first:%B %Y}"
        return f"Week of {self.first.day} {month}" if self.span == Club.Season.WEEK else month

    @property
    def short_title(self) -> str:
        days = f"{self.first.day} {self.first:%b} – {self.last.day} {self.last:%b}"
        return days if self.span == Club.Season.WEEK else f"{self.first:%b %Y}"


@dataclass
class Standing:
    member: Member
    points: int
    wins: int
    by_day: dict[date, int]
    """The points of each day that the member played, whether or not it is among their best."""
    rank: int = 0


@dataclass
class Standings:
    period: Period
    deals: list[DealResults]
    days: int
    """The days that somebody played, and those still to come."""
    results: list[Standing]
    earlier: str | None
    later: str | None

    @property
    def counted_days(self) -> int:
        return days_that_count(self.days)

    @property
    def leaders(self) -> list[Standing]:
        return [row for row in self.results if row.rank == 1 and row.points]


def days_that_count(days: int) -> int:
    """Five in seven, and never all of two or more, so that a missed day costs nothing."""
    return min(math.ceil(days * SHARE_THAT_COUNTS), days - 1) if days > 1 else days


def present_date(club: Club, now: datetime) -> date:
    """After a change of time zone, the day that is open may not be the date on the club's clock."""
    today, _ = schedule.today_and_next(club, now)
    return today.date if today else club.date_at(now)


def read_period(club: Club, text: str, now: datetime) -> Period:
    """An empty text means the club's present season."""
    today = present_date(club, now)
    if text in ("", *Club.Season.values):
        return Period.holding(today, text or club.season)
    span, first_day = (Club.Season.WEEK, "-1") if "W" in text else (Club.Season.MONTH, "-01")
    with suppress(ValueError, OverflowError):
        period = Period.holding(date.fromisoformat(text + first_day), span)
        if period.key == text and period.first.year >= 2000:
            return period
    raise Problem("malformed", 'A period is "week", "month", a week such as 2027-W01 or a month such as 2027-01.')


def standings(club: Club, period: Period, now: datetime, known: Sequence[DealResults] = ()) -> Standings:
    """Everyone who has played in the period, by the points of their best days."""
    today = present_date(club, now)
    if period.first > max(today, club.date_at(now)):
        raise Problem("not_found", f"That {period.span} has not begun.")
    deals = results.between(club, period.first, period.last, now, known)
    rows: dict[int, Standing] = {}
    for day in deals:
        when = day.deal.date
        for member_id, status, place, points, _, _, _ in day.rows:
            if place:
                row = rows.get(member_id) or rows.setdefault(member_id, Standing(day.members[member_id], 0, 0, {}))
                row.by_day[when] = row.by_day.get(when, 0) + points
                row.wins += status == "won"
    to_come = takewhile(lambda day: day.date <= period.last, schedule.days_from(club, now))
    dates = {day.date for day in to_come if day.date >= period.first} | {day.deal.date for day in deals if day.rows}
    counted = days_that_count(len(dates))
    for row in rows.values():
        row.points = sum(sorted(row.by_day.values(), reverse=True)[:counted])
    began = results.opened_deals(club, now).filter(date__lt=period.first).exists()
    earlier = Period.holding(period.first - DAY, period.span).key if began else None
    later = Period.holding(period.last + DAY, period.span).key if period.last < today else None
    return Standings(period, deals, len(dates), _ranked(list(rows.values())), earlier, later)


def _ranked(rows: list[Standing]) -> list[Standing]:
    """Equal points share a rank."""
    ranks: dict[int, int] = {}
    in_order = sorted(rows, key=lambda row: (-row.points, -row.wins, row.member.pk))
    for position, row in enumerate(in_order, 1):
        row.rank = ranks.setdefault(row.points, position)
    return in_order


def past_seasons(club: Club, now: datetime, *, before: str = "") -> tuple[list[Standings], str | None]:
    """The standings of the latest seasons that have ended and that somebody played, and the `before` for more."""
    limit = read_period(club, "", now).first
    if before:
        limit = min(limit, read_period(club, before, now).first)
    played = club.deals.filter(Exists(Game.objects.filter(contest=OuterRef("pk")))).order_by("-date")
    finished: list[Standings] = []
    while latest := played.filter(date__lt=limit).values_list("date", flat=True).first():
        if len(finished) == SEASONS_A_PAGE[club.season]:
            return finished, finished[-1].period.key
        finished.append(standings(club, Period.holding(latest, club.season), now))
        limit = finished[-1].period.first
    return finished, None
