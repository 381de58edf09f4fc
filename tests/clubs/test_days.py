"""When a club's days turn, and how they get their deals."""

from datetime import timedelta

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from competitions.clubs import models
from competitions.clubs.services import dealing
from games.models import Deal
from games.services import restoring, supply
from tests.support.api import expect

from .support import Club, moment, stock


def dealt():
    deals = models.ClubDeal.objects.order_by("date", "variant")
    return [
        (str(deal.date), f"{deal.contest.opens_at:%d %H:%M} to {deal.contest.closes_at:%d %H:%M}") for deal in deals
    ]


@pytest.fixture(autouse=True)
def searches(monkeypatch):
    """The variants that the solver was asked for. Each search finds an easy deal at once."""
    asked = []

    def add_one(variant, *, seconds):
        asked.append(variant.key)
        stock(1, variant.key, difficulty="easy")
        return 0.1

    monkeypatch.setattr(supply, "add_one", add_one)
    monkeypatch.setattr(dealing, "pause_between_steps", lambda: None)
    return asked


@pytest.mark.parametrize(
    ("zone", "noon", "opens", "hours"),
    [
        ("Europe/London", "2027-03-28 12:00Z", "2027-03-28 00:00Z", 23),
        ("America/New_York", "2027-11-07 17:00Z", "2027-11-07 04:00Z", 25),
        # Here the clocks skip midnight itself.
        ("America/Havana", "2027-03-14 17:00Z", "2027-03-14 05:00Z", 23),
        ("Australia/Lord_Howe", "2027-04-04 01:00Z", "2027-04-03 13:00Z", 24.5),
    ],
)
def test_the_day_turns_at_the_clubs_midnight(api, clock, zone, noon, opens, hours):
    clock.move_to(noon)
    club, closes = Club(api.account(), time_zone=zone), moment(opens) + timedelta(hours=hours)
    shown = club.get()
    assert (shown["today"]["date"], moment(shown["today"]["opens_at"])) == (noon[:10], moment(opens))
    assert moment(shown["today"]["closes_at"]) == moment(shown["next_day"]["opens_at"]) == closes

    stock(4)
    game = expect(club.start(club.owner), 201)
    clock.move_to(closes - timedelta(seconds=1))
    assert expect(club.start(club.owner), 200)["id"] == game["id"]
    clock.move_to(closes)
    assert expect(club.start(club.owner), 201)["id"] != game["id"]


@pytest.mark.parametrize(
    ("zone", "tuesday"), [("Asia/Tokyo", "02 00:00 to 02 15:00"), ("America/Los_Angeles", "02 08:00 to 03 08:00")]
)
def test_a_new_zone_leaves_a_started_day_alone_and_repeats_no_date(club, work, clock, zone, tuesday):
    clock.move_to("2027-03-01 20:00Z")
    work("dealing")
    expect(club.start(club.owner), 201)
    expect(club.call("PATCH", time_zone=zone, scoring="first_try"), 200)
    dealing.take_turn()
    assert dealt()[:2] == [("2027-03-01", "01 00:00 to 02 00:00"), ("2027-03-02", tuesday)]
    terms = models.ClubDeal.objects.order_by("date").values_list("scoring", "contest__allows_undo")
    assert list(terms[:2]) == [("moves", True), ("first_try", False)]


def test_deals_that_nobody_started_follow_new_settings_at_once(club, work):
    work("dealing")
    assert [day for day, _ in dealt()] == ["2027-03-01", "2027-03-02"]
    changed = expect(club.call("PATCH", days=["fri"]), 200)
    assert (changed["today"], changed["deals"], changed["next_day"]["date"]) == (None, [], "2027-03-05")
    assert dealt() == []
    expect(club.start(club.owner), 409, "no_club_deal")
    expect(club.call("PATCH", days=["mon"]), 200)
    expect(club.start(club.owner, "yukon"), 409, "no_club_deal")
    expect(club.start(club.owner), 201)


def test_a_coming_deal_exists_for_no_client(club, work):
    work("dealing")
    assert len(dealt()) == 2
    expect(club.call("GET", "/days/2027-03-02/russian"), 404)
    assert [deal["date"] for deal in club.get("/days")] == ["2027-03-01"]


def test_the_worker_leaves_the_supply_full_and_stands_back_for_a_waiting_person(club, searches, monkeypatch):
    with monkeypatch.context() as waiting:
        waiting.setattr(supply, "awaited", lambda: True)
        assert dealing.take_turn()
    assert (dealt(), searches) == ([], [])
    assert not dealing.take_turn()
    assert (len(dealt()), supply.deals("russian").count()) == (2, supply.FEWEST)


def test_a_member_who_comes_before_the_worker_is_dealt_the_clubs_level(api, work, clock):
    club = Club(api.account(), level="easy")
    stock(supply.FEWEST_WHILE_AWAITED, difficulty="hard")
    work.lose()
    expect(club.start(club.owner), 503, "dealing")
    dealing.search_for_today(club.id, "russian")
    assert expect(club.start(club.owner), 201)["difficulty"] == "easy"


def test_a_level_that_never_comes_up_holds_up_no_club(api, clock, searches):
    Club(api.account(), level="expert")
    while dealing.take_turn():
        pass
    assert (len(dealt()), len(searches)) == (2, dealing.DEALS_TO_SHOW_A_LEVEL)


def test_a_dormant_club_costs_nothing_until_a_member_comes_back(club, work, clock):
    for _ in range(12):
        dealing.take_turn()
        clock.shift(timedelta(days=1))
    assert dealt()[-1][0] == "2027-03-10"
    with CaptureQueriesContext(connection) as queries:
        assert not dealing.take_turn()
    assert len(queries) == 1

    work.lose()
    club.get()
    work("dealing")
    assert [day for day, _ in dealt()[-2:]] == ["2027-03-13", "2027-03-14"]


def test_a_restored_backup_gets_a_new_deal_for_tomorrow(club):
    dealing.take_turn()
    tomorrows = Deal.objects.filter(contest__club_deal__date="2027-03-02")
    exposed = tomorrows.get().seed
    restoring.replace_exposed_deals(timezone.now())
    dealing.take_turn()
    assert tomorrows.get().seed != exposed
