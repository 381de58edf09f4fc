"""When a club's days open and close."""

from collections.abc import Iterator
from datetime import UTC, date, datetime, time, timedelta
from typing import NamedTuple

from competitions.clubs.models import WEEKDAYS, Club

DAY = timedelta(days=1)


class ClubDay(NamedTuple):
    date: date
    opens_at: datetime
    closes_at: datetime


def midnight(club: Club, day: date) -> datetime:
    """The first moment of a date on the club's clock. Where the clocks skip midnight, it is the moment they jump."""
    return datetime.combine(day, time.min, club.zone).astimezone(UTC)


def days_from(club: Club, now: datetime) -> Iterator[ClubDay]:
    """The day that is open, if any, and then every coming day. It ends only for a closed club.

    A day that has opened keeps its times, since players rely on them. So after a change of time zone, the next day
    waits for it to close, and no date comes twice.
    """
    day, earliest = club.date_at(now), datetime.min.replace(tzinfo=UTC)
    opened = club.deals.filter(contest__opens_at__lte=now).order_by("-date")
    if found := opened.values_list("date", "contest__opens_at", "contest__closes_at").first():
        latest = ClubDay(*found)
        if now < latest.closes_at:
            yield latest
        day, earliest = max(day, latest.date + DAY), latest.closes_at
    while not club.closed_at:
        opens_at, closes_at = max(midnight(club, day), earliest), midnight(club, day + DAY)
        if WEEKDAYS[day.weekday()] in club.days and opens_at < closes_at:
            yield ClubDay(day, opens_at, closes_at)
        day += DAY


def today_and_next(club: Club, now: datetime) -> tuple[ClubDay | None, ClubDay | None]:
    """The day that is open, and the next one to open."""
    days = days_from(club, now)
    first = next(days, None)
    return (first, next(days, None)) if first and first.opens_at <= now else (None, first)
