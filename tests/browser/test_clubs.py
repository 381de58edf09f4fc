"""Twelve members play a week in which the clocks change. The server runs in this process, so its clock can be moved."""

from datetime import timedelta

import pytest
import time_machine
from playwright.sync_api import expect

from competitions.clubs import models
from games.models import Deal
from tests.clubs.support import LINE, Club
from tests.support.api import PASSWORD
from tests.support.deals import plant_stock

from .support import PHONE, Table

REGULARS = ["Bea", "Carlos", "Dmitri", "Eun-ji", "Farah", "Gus", "Hana", "Imogen", "Jo", "Konstantinos_P"]


@pytest.fixture
def clock():
    with time_machine.travel("2027-03-22 09:00Z") as clock:
        yield clock


def rows(page, table):
    cells = "rows => rows.map(row => [...row.cells].map(cell => cell.innerText.trim()))"
    return page.locator(f"{table} tbody tr").evaluate_all(cells)


def test_a_club_week_across_a_change_of_clocks(clock, live_server, api, work, visit, axe):
    ada = visit(f"{live_server.url}/clubs", timezone_id="Europe/London")
    ada.get_by_role("link", name="Start a club").click()
    ada.get_by_label("Name", exact=True).fill("Ada")
    ada.get_by_label("Password", exact=True).fill(PASSWORD)
    ada.get_by_role("button", name="Create my account").click()
    ada.locator('main a[href="/clubs/new"]').click()
    ada.get_by_label("Club’s name").fill("The Patience Society")
    expect(ada.get_by_label("Time zone")).to_have_value("Europe/London")
    axe(ada)
    ada.get_by_role("button", name="Start the club").click()

    may = visit(ada.locator(".club-invite code").inner_text(), **PHONE)
    may.get_by_label("Your name").fill("Aunt May")
    may.get_by_role("button", name="Join the club").click()
    expect(may.get_by_role("link", name="Play Russian")).to_be_visible()
    club = Club.stored(models.Club.objects.get(), api.sign_in("Ada"))
    club.add(*map(api.account, REGULARS))

    # The regulars finish in the same order each day. Ada beats them until Thursday, and Jo never wins.
    usual = {name: 200 + number for number, name in enumerate(REGULARS)} | {"Jo": None}
    for day in range(6):
        club.plant(**usual, **{"Ada": 190} if day < 4 else {})
        clock.shift(timedelta(days=1))

    # The clocks went forward this morning, so Sunday ends at 23:00 UTC.
    clock.move_to("2027-03-28 22:30Z")
    Deal.objects.filter(use="supply").delete()
    plant_stock()
    may.reload()
    expect(may.get_by_role("timer")).to_contain_text("29:")
    may.get_by_role("link", name="Play Russian").click()
    table = Table(may).hurry(LINE)
    work("claims")
    table.expect_verdict("You’re 1st in The Patience Society so far")
    club.plant(Bea=200)
    clock.move_to("2027-03-28 23:30Z")
    club.plant(Carlos=100)

    ada.reload()
    assert rows(ada, ".club-standings") == [["1", "Carlos", "1", "10"]]
    ada.get_by_role("link", name="Earlier week").click()
    expect(ada.locator(".club-standings caption")).to_have_text("Standings: best 5 of 7 days")
    assert [(rank, name, points) for rank, name, _, points in rows(ada, ".club-standings")] == [
        ("1", "Bea", "44"),
        ("2", "Ada", "40"),
        ("3", "Carlos", "37"),
        ("4", "Dmitri", "32"),
        ("5", "Eun-ji", "27"),
        ("6", "Farah", "22"),
        ("7", "Gus", "20"),
        ("7", "Hana", "20"),
        ("7", "Imogen", "20"),
        ("7", "Konstantinos_P", "20"),
        ("11", "Aunt May (guest)", "10"),
        ("12", "Jo", "5"),
    ]
    grid = {name: cells for name, *cells in rows(ada, ".club-grid")}
    assert grid["Ada"] == [*["190"] * 4, "", "", ""]
    assert grid["Jo"] == [*"××××××", ""]
    assert grid["Aunt May (guest)"] == [*[""] * 6, str(len(LINE))]
    axe(ada)

    ada.get_by_role("link", name="Sun 28").click()
    expect(ada.locator(".club-replay h3")).to_have_text("Aunt May (guest)’s game")
    expect(ada.locator('.replay [data-part="count"]')).to_contain_text(str(len(LINE)))
    axe(ada)
    may.goto(f"{live_server.url}/clubs/{club.id}/champions")
    expect(may.locator(".club-champions h2")).to_have_text("Bea")
    may.get_by_role("link", name="Week of 22 March 2027").click()
    expect(may.locator(".club-grid")).to_be_visible()
    assert may.evaluate("document.documentElement.scrollWidth") == PHONE["viewport"]["width"]
