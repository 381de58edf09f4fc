"""The form, the calendar file and link previews."""

from datetime import UTC, datetime, timedelta

from django.test import Client
from icalendar import Calendar

from competitions.tournaments.models import Tournament
from players.models import Player
from tests.support.html import link, words
from tests.support.tournaments import schedule

FORM = {"name": "Tea & cards, 7:30", "variant": "russian", "round_count": 3, "time_limit": 600, "pause": 60}
FORM |= {"scoring": "moves", "time_zone": "America/New_York", "weekly": "on"}


def test_the_form_goes_by_the_chosen_time_zone_and_so_does_the_calendar(ada):
    browser = Client()
    assert "You need an account" in words(browser.get("/tournaments/new"))
    browser.force_login(Player.objects.get(username="Ada"))
    assert "already passed" in words(browser.post("/tournaments/new", FORM | {"starts_at": "2027-03-19T13:00"}))
    page = browser.post("/tournaments/new", FORM | {"starts_at": "2027-03-19T15:00"}, follow=True)
    assert "Friday 19 March at 15:00 EDT" in page.text
    assert link(browser.get("/"), f"{FORM['name']} is coming up") == Tournament.objects.get().link
    [event] = Calendar.from_ical(browser.get(link(page, "Add to calendar")).content).events
    assert (event.start, event.duration) == (datetime(2027, 3, 19, 19, tzinfo=UTC), timedelta(minutes=32))
    assert (str(event.start.tzinfo), event["rrule"]["freq"]) == ("America/New_York", ["WEEKLY"])


def test_a_name_stays_text_in_pages_previews_and_the_calendar(ada):
    path, browser = schedule(ada, listed=True), Client()
    # Staff can give a name that the form would refuse.
    name = '"><i>Cup;\nEND:VEVENT'
    Tournament.objects.update(name=name)
    for page in ("/tournaments", path, f"{path}/projector", f"{path}/rounds/1"):
        text = browser.get(page).text
        assert "&quot;&gt;&lt;i&gt;Cup" in text
        assert "<i>Cup" not in text
    assert '<meta property="og:title" content="&quot;&gt;' in browser.get(path).text
    [event] = Calendar.from_ical(browser.get(f"{path}/calendar.ics").content).events
    assert event["summary"] == name
