import re
import signal
from datetime import UTC, datetime

import pytest
from playwright.sync_api import expect

from tests.support.api import expect as answer
from tests.support.races import call, game_of, lobby, query, race_server, read, secrets_of

from .support import PHONE, Table, drawn


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with race_server(tmp_path_factory.mktemp("races")) as server:
        yield server


def press(page, name):
    page.get_by_role("button", name=name).last.click()


def headline(page):
    return page.locator("#headline")


def lane(page, name):
    return page.locator(".lane:visible", has=page.locator(".lane-name", has_text=name))


def race_of(page):
    page.wait_for_url(re.compile(r"/races/.+"))
    return {"id": page.url.rpartition("/")[2]}


def win(table, line, by):
    """It does not wait for the table afterwards, since a win takes the table away."""
    moves = iter(line)
    while not table.offers_finish:
        table.play([next(moves)], by)
    table.press("Finish")


def fits(page):
    return page.evaluate("document.documentElement.scrollWidth <= innerWidth")


def test_two_browsers_race_to_the_finish_while_a_third_watches_and_then_have_a_rematch(server, visit, axe):
    maker = visit(f"{server.url}/races")
    press(maker, "Make a race")
    race = race_of(maker)
    friend, spectator = visit(maker.locator(".copyable code").inner_text(), **PHONE), visit(maker.url)
    press(friend, "Join the race")
    expect(headline(friend)).to_have_text("You are in")
    axe(maker)
    press(maker, "Start the race")

    first, second = Table(maker), Table(friend)
    line = secrets_of(server, race)[1]
    assert first.cards() == second.cards()
    second.play(line[:3], "tap")
    for page in (maker, spectator):
        expect(lane(page, "Guest 2")).to_contain_text("3 moves")
    for part in (lane(friend, "Guest 1"), friend.locator(".table-frame")):
        expect(part).to_be_in_viewport(ratio=1)
    axe(friend)

    win(first, line, "drag")
    expect(headline(maker)).to_have_text("You won the race")
    expect(lane(friend, "Guest 1").locator(".lane-place")).to_have_text("1")
    expect(headline(spectator)).to_have_text("The race is on")
    assert [page.locator(".piece").count() for page in (spectator, friend)] == [0, 52]

    friend.reload()
    win(Table(friend), line[3:], "tap")
    expect(headline(friend)).to_have_text("You came 2nd")
    expect(headline(spectator)).to_have_text("Guest 1 won")
    expect(spectator.locator(".replay-caption strong")).to_have_text([f"Move 0 of {len(line)}"] * 2)
    left, right = (reel.bounding_box() for reel in spectator.locator(".replay").all())
    assert left["y"] == right["y"]
    spectator.get_by_role("button", name="To the end").first.click()
    assert not any(cards for pile, cards in drawn(spectator.locator(".replay-board").first).items() if pile[0] == "t")
    expect(friend.locator(".replay-caption strong").last).to_contain_text("Move 0")
    assert fits(friend)
    axe(friend)

    press(maker, "Rematch")
    press(friend, "Join the rematch")
    spectator.get_by_role("link", name="Watch the rematch").click()
    expect(headline(spectator)).to_have_text("The race is on")
    assert maker.url == friend.url == spectator.url
    assert Table(maker).cards() == Table(friend).cards()


def test_quick_match_offers_a_pacer_and_the_race_goes_on_through_a_restart_until_the_player_resigns(server, visit, axe):
    page = visit(f"{server.url}/races", color_scheme="dark", **PHONE)
    assert fits(page)
    axe(page)
    press(page, "Find an opponent")
    expect(page.get_by_role("dialog")).to_contain_text("unrated", use_inner_text=True)
    axe(page)
    press(page, "Fierce")
    line = secrets_of(server, race_of(page))[1]
    table = Table(page).play(line[:1], "tap")

    server.stop(signal.SIGKILL)
    server.start()
    table.play(line[1:2], "tap")
    expect(lane(page, "You")).to_contain_text("2 moves")
    expect(lane(page, "Pacer 3:00")).not_to_contain_text("0 moves")

    press(page, "Resign")
    press(page, "Resign")
    expect(headline(page)).to_have_text("You came 2nd")
    expect(page.locator(".race-reel h3")).to_have_text(["1st Pacer 3:00", "2nd Guest 1"])
    page.goto(f"{server.url}/races")
    expect(page.get_by_role("link", name="You, Pacer 3:00")).to_contain_text("Place 2 of 2")


def test_a_name_full_of_markup_stays_text_and_the_time_limit_takes_the_table_away(server, visit):
    name, rival = "<img src=x onerror=alert(1)>", server.api.account()
    # Sign-up would refuse this name.
    query(server, "UPDATE players_player SET username = ? WHERE username = ?", name, rival.name)
    race = lobby(rival)
    page = visit(f"{server.url}/races/{race['id']}")
    press(page, "Join the race")
    expect(page.locator("[data-part=byline]")).to_have_text(f"Waiting for {name} to start the race.")
    answer(call(rival, race, "start"), 200)
    expect(page.locator(".rivals .lane-name").first).to_have_text(name)
    Table(page)
    rival.play(game_of(rival, race), secrets_of(server, race)[1][:30])
    running = "id IN (SELECT contest_id FROM races_race WHERE NOT finished)"
    query(server, f"UPDATE games_contest SET closes_at = ? WHERE {running}", f"{datetime.now(UTC):%F %T.%f}")
    read(rival, race)
    expect(page.locator("[data-part=byline]")).to_have_text(f"Time ran out. {name} had come furthest.")
    expect(page.locator(".race-reel h3").first).to_have_text(f"1st {name}")
    expect(page.get_by_role("link", name="Finish my game")).to_be_visible()
    page.goto(f"{server.url}/races")
    expect(page.locator(".race-list small")).to_have_text(f"{name}, You")
