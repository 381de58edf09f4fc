"""A tournament as a calendar file."""

from datetime import datetime, timedelta

from icalendar import Alarm, Calendar, Event

from competitions.tournaments.models import Tournament

REMINDER = timedelta(minutes=10)


def calendar_file(tournament: Tournament, *, link: str, now: datetime) -> bytes:
    """Every week of a weekly tournament has the same id in a calendar, so that adding it twice makes one entry."""
    event, alarm, calendar = Event(), Alarm(), Calendar()
    event.add("uid", f"{tournament.series}@samesuit")
    event.add("dtstamp", now)
    event.add("summary", tournament.name)
    event.add("description", f"A solitaire tournament in {tournament.rules.title}. Play at {link}")
    event.add("url", link)
    event.add(
        "dtstart", tournament.starts_at.astimezone(tournament.zone) if tournament.weekly else tournament.starts_at
    )
    event.add("duration", tournament.longest)
    if tournament.weekly:
        event.add("rrule", {"freq": "weekly"})
    alarm.add("action", "DISPLAY")
    alarm.add("description", tournament.name)
    alarm.add("trigger", -REMINDER)
    event.add_component(alarm)
    calendar.add("prodid", "-//Samesuit//Tournaments//EN")
    calendar.add("version", "2.0")
    calendar.add_component(event)
    calendar.add_missing_timezones(first_date=tournament.starts_at.date() - timedelta(days=1))
    return calendar.to_ical()
