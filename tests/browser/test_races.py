import re
import signal
from datetime import UTC, datetime

import httpx
import pytest
from playwright.sync_api import expect

from tests.support.api import Api, until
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
    for page, nickname in ((maker, "Ann"), (friend, "Ben")):
        page.get_by_label("Your nickname").fill(nickname)
        page.keyboard.press("Enter")
        expect(lane(spectator, f"{nickname} (guest)")).to_be_visible()
    axe(maker)
    press(maker, "Start the race")

    first, second = Table(maker), Table(friend)
    line = secrets_of(server, race)[1]
    assert first.cards() == second.cards()
    second.play(line[:3], "tap")
    for page in (maker, spectator):
        expect(lane(page, "Ben")).to_contain_text("3 moves")
    for part in (lane(friend, "Ann"), friend.locator(".table-frame")):
        expect(part).to_be_in_viewport(ratio=1)
    axe(friend)
    press(friend, "Say…")
    press(friend, "Good luck")
    expect(lane(maker, "Ben")).to_contain_text("Good luck")
    assert friend.get_by_role("button", name="Resign").bounding_box()["height"] >= 44

    win(first, line, "drag")
    expect(headline(maker)).to_have_text("You won the race")
    expect(lane(friend, "Ann").locator(".lane-place")).to_have_text("1")
    expect(headline(spectator)).to_have_text("The race is on")
    assert [page.locator(".piece").count() for page in (spectator, friend)] == [0, 52]

    friend.reload()
    win(Table(friend), line[3:], "tap")
    expect(headline(friend)).to_have_text("You came 2nd")
    expect(headline(spectator)).to_have_text("Ann (guest) won")
    expect(spectator.locator(".replay-caption strong")).to_have_text([f"Move 0 of {len(line)}"] * 2)
    left, right = (reel.bounding_box() for reel in spectator.locator(".replay").all())
    assert left["y"] == right["y"]
    spectator.get_by_role("button", name="To the end").first.click()
    assert not any(cards for pile, cards in drawn(spectator.locator(".replay-board").first).items() if pile[0] == "t")
    expect(friend.locator(".replay-caption strong").last).to_contain_text("Move 0")
    assert fits(friend)
    axe(friend)

    press(maker, "Rematch")
    expect(maker.locator("[data-part=byline]")).to_have_text("Waiting for Ben (guest) to join.")
    expect(friend.get_by_text("A rematch is waiting for you.")).to_be_visible()
    press(friend, "Join the rematch")
    spectator.get_by_role("link", name="Watch the rematch").click()
    expect(headline(spectator)).to_have_text("The race is on")
    assert maker.url == friend.url == spectator.url
    assert Table(maker).cards() == Table(friend).cards()


def test_quick_match_offers_a_computer_and_the_race_goes_on_through_a_restart_until_the_player_resigns(
    server, visit, axe
):
    page = visit(f"{server.url}/races", color_scheme="dark", **PHONE)
    assert fits(page)
    axe(page)
    press(page, "Find an opponent")
    expect(page.get_by_role("dialog")).to_contain_text("unrated", use_inner_text=True)
    axe(page)
    press(page, "Strong")
    line = secrets_of(server, race_of(page))[1]
    table = Table(page).play(line[:1], "tap")

    until(
        lambda: query(server, "SELECT 1 FROM races_entrant WHERE strength = 'strong' AND due_at IS NULL"), seconds=180
    )
    server.stop(signal.SIGKILL)
    server.start()
    expect(page.locator(".table").get_by_text("Reconnecting")).to_be_hidden()
    table.play(line[1:2], "tap")
    expect(lane(page, "You")).to_contain_text("2 moves")
    expect(lane(page, "Computer")).not_to_contain_text("0 moves")

    press(page, "Resign")
    press(page, "Resign")
    expect(headline(page)).to_have_text("You came 2nd")
    expect(page.locator(".race-reel h3")).to_have_text(["1st Computer (strong)", "2nd You"])
    page.goto(f"{server.url}/races")
    expect(page.get_by_role("link", name="You, Computer (strong)")).to_contain_text("Place 2 of 2")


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
    rival.play(game_of(rival, race), secrets_of(server, race)[1][:-1])
    query(server, "UPDATE races_race SET time_limit = 0 WHERE NOT finished")
    running = "id IN (SELECT contest_id FROM races_race WHERE NOT finished)"
    query(server, f"UPDATE games_contest SET closes_at = ? WHERE {running}", f"{datetime.now(UTC):%F %T.%f}")
    read(rival, race)
    expect(page.locator("[data-part=byline]")).to_have_text(f"Time ran out. {name} had come furthest.")
    expect(page.locator(".race-reel h3").first).to_have_text(f"1st {name}")
    expect(page.get_by_role("link", name="Finish my game")).to_be_visible()
    page.goto(f"{server.url}/races")
    expect(page.locator(".race-list small")).to_have_text(f"{name}, You")


def joined(server, visit, host, *others, **options):
    """A started race, and the page of a new visitor who is in it."""
    race = lobby(host, *others)
    page = visit(f"{server.url}/races/{race['id']}", **options)
    press(page, "Join the race")
    expect(headline(page)).to_have_text("You are in")
    answer(call(host, race, "start"), 200)
    return race, page


def test_the_last_player_standing_is_told_and_a_failed_call_does_not_leave_the_replays_empty(server, visit):
    rival = server.api.account()
    race, page = joined(server, visit, rival, **PHONE)
    Table(page)
    answer(call(rival, race, "resign"), 200)
    expect(page.get_by_text(f"{rival.name} resigned, so first place is yours.")).to_be_in_viewport(ratio=1)
    for address in ("**/races/*/replays", "**/v1/replays"):
        page.route(address, lambda route: route.abort(), times=1)
    press(page, "End the race")
    expect(headline(page)).to_have_text("You won the race")
    expect(page.locator(".replay-caption strong")).to_have_text(["Move 0 of 0"] * 2)

    following = answer(call(rival, race, "rematch"), 200)
    answer(call(rival, following, "pacers", pace=7200), 201)
    answer(call(rival, following, "start"), 200)
    page.get_by_role("link", name="Watch the rematch").click()
    expect(headline(page)).to_have_text("The race is on")
    answer(call(rival, following, "resign"), 200)
    expect(page.locator("[data-part=byline]")).to_contain_text("played on after every player had resigned")


def test_the_celebration_takes_no_undo_and_waits_for_the_connection(server, visit):
    rival = server.api.account()
    race, page = joined(server, visit, rival, reduced_motion="no-preference")
    page.clock.install()
    Table(page)
    line = secrets_of(server, race)[1]
    answer(call(rival, race, "resign"), 200)
    cookies = {cookie["name"]: cookie["value"] for cookie in page.context.cookies()}
    csrf = cookies[page.locator("meta[name=csrf-cookie]").get_attribute("content")]
    with httpx.Client(base_url=server.url, cookies=cookies, headers={"X-CSRFToken": csrf}, trust_env=False) as http:
        other_device = Api(http)
        game = other_device.play(game_of(other_device, race), line)["id"]
    expect(page.locator(".rivals .is-own")).to_have_attribute("data-status", "won")
    expect(page.locator(".table")).to_have_attribute("data-version", str(len(line)))
    page.keyboard.press("u")
    page.context.set_offline(True)
    page.clock.fast_forward(5000)
    expect(page.get_by_text("Reconnecting, to show the result")).to_be_visible()
    page.context.set_offline(False)
    expect(headline(page)).to_have_text("You won the race")
    assert page.request.get(f"{server.url}/api/v1/games/{game}").json()["status"] == "won"


def test_a_search_ends_with_its_tab_or_in_another_and_an_abandoned_race_is_named(server, visit):
    def searching():
        return query(server, "SELECT COUNT(*) FROM races_ticket WHERE race_id IS NULL")[0]

    page = visit(f"{server.url}/races#find")
    expect(page.get_by_role("dialog")).to_be_visible()
    other = page.context.new_page()
    other.goto(page.url + "#find")
    expect(other.get_by_role("dialog")).to_be_visible()
    other.close()
    until(lambda: not searching(), seconds=20)
    expect(page.get_by_role("alert")).to_have_text("The search was stopped in another window.")

    press(page, "Find an opponent")
    until(searching)
    answer(server.api.guest().post("/quick-match", variant="russian"), 200)
    Table(page)
    address = page.url
    page.goto(server.url)
    page.get_by_role("link", name="Russian Solitaire race").click()
    page.wait_for_url(address)
    query(server, "UPDATE races_ticket SET entered_at = '2020-01-01 00:00:00'")
    page.goto(f"{server.url}/races#find")
    press(page, "Resign it, and search")
    expect(page.get_by_role("dialog")).to_contain_text("Finding an opponent")
