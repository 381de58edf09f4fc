import re
import signal
from datetime import UTC, datetime, timedelta
from urllib.parse import urljoin

from playwright.sync_api import expect

from tests.support.api import until
from tests.support.deals import known_win

from .deals import WINS
from .relay import Relay
from .support import Table, piles_after

SEED, LINE = WINS["russian"]
PATH = f"/play/russian?seed={SEED}"


def next_midnight():
    return datetime.combine(datetime.now(UTC), datetime.min.time(), UTC) + timedelta(days=1)


def sizes(piles):
    return [len(cards) for cards in piles.values()]


def make_a_move_that_cannot_be_sent(visit, table_server):
    """A table whose connection went just as it sent the first move."""
    table = Table(visit(table_server.url + PATH))
    table.page.route("**/actions", lambda moves: moves.abort())
    table.page.evaluate("() => { WebSocket.prototype.send = function () { this.close(); }; }")
    table.drag(LINE[0])
    table.expect_note("Your last move is not saved yet.")
    return table


def test_a_reload_and_a_killed_server_lose_nothing(sit, table_server):
    table = sit("russian", SEED).play(LINE[:2], "drag")
    table.page.reload()
    assert table.settle(2).cards() == piles_after("russian", SEED, LINE[:2])

    table_server.stop(signal.SIGKILL)
    try:
        table.expect_note("Reconnecting")
    finally:
        table_server.start()

    expect(table.page.get_by_text("Reconnecting")).to_be_hidden()
    assert table.play(LINE[2:4], "drag").skip(LINE[4:6]).cards() == piles_after("russian", SEED, LINE[:6])


def test_with_200_ms_of_latency_quick_drags_taps_and_keys_all_count(visit, table_server):
    with Relay(table_server.port, round_trip=0.2) as relay:
        table = Table(visit(relay.url + PATH))

        for played, move in enumerate(LINE[:9], 1):
            table.drag(move)
            # Like a person, it starts on the next card once it sees this move, which is before the answer.
            until(lambda played=played: sizes(table.cards()) == sizes(piles_after("russian", SEED, LINE[:played])))
        assert table.settle(9).cards() == piles_after("russian", SEED, LINE[:9])

        table.page.mouse.click(*table.point("t4"))
        for move in LINE[10:14]:
            table.keys(move)
        table.page.keyboard.press("u")
        assert table.settle(15).cards() == piles_after("russian", SEED, LINE[:13])


def test_a_move_shows_before_its_answer_and_counts_once_if_the_answer_is_lost(visit, table_server):
    with Relay(table_server.port) as relay:
        table = Table(visit(relay.url + PATH)).skip(LINE[:2])
        foreseen = piles_after("russian", SEED, [*LINE[:2], "t4-t5:4"])

        relay.loses_answers = True
        table.drag("t4-t5:4")
        assert table.cards() == foreseen
        # The 3 of clubs cannot go there, which only the server can say. The Queen's move is not held up by it.
        table.drag("t4-t1")
        table.drag("t3-t7:2")
        assert table.cards() == foreseen
        until(lambda: table.page.request.get(f"{table_server.url}/api/v1/games").json()["results"][0]["version"] == 3)
        relay.loses_answers = False
        relay.cut()

        assert table.settle(4).version == 4
        table.expect_note("The 3 of clubs")
        assert table.cards() == piles_after("russian", SEED, [*LINE[:2], "t4-t5:4", "t3-t7:2"])


def test_a_second_device_finds_the_game_and_both_stay_in_step(sit):
    first = sit("russian", SEED).play(LINE[:1], "drag")
    second = sit("russian", SEED, like=first.page).play(LINE[1:3], "drag")
    assert first.settle(3).cards() == piles_after("russian", SEED, LINE[:3])

    first.press("Undo")
    assert second.settle(4).cards() == piles_after("russian", SEED, LINE[:2])


def test_a_daily_offers_no_solver_warns_in_its_last_ten_minutes_and_says_when_it_has_closed(sit):
    table = sit("russian")
    page, midnight = table.page, next_midnight()
    # The page allows for a device whose clock is wrong, so it must first agree with the server's.
    page.clock.set_system_time(datetime.now(UTC))
    page.reload()
    table.settle(0)
    hint = page.get_by_role("button", name="Hint")
    expect(hint).to_be_hidden()

    page.clock.set_fixed_time(midnight - timedelta(minutes=9))
    table.expect_note("A win after that is not ranked.")
    expect(page.locator("[data-figure=closing]")).to_have_text("9:00")

    page.clock.set_fixed_time(midnight)
    table.expect_note("This daily has closed. You can finish it")
    expect(hint).to_be_visible()
    page.wait_for_url("**/games/*")
    table.press("Today’s deal")
    page.wait_for_url("**/play/russian/daily")


def test_a_daily_that_is_loaded_again_after_midnight_is_still_the_game_in_hand(sit):
    seed, line = known_win("russian")
    table = sit("russian").play(line[:1])
    page = table.page

    def as_if_closed(route):
        answer = route.fetch()
        route.fulfill(response=answer, json=answer.json() | {"closes_at": "2020-01-01T00:00:00Z"})

    page.route("**/api/v1/games/*", as_if_closed)
    page.route("**/api/v1/games", lambda tomorrows: tomorrows.abort())
    page.reload()

    assert table.settle(1).cards() == piles_after("russian", seed, line[:1])
    page.wait_for_url("**/games/*")


def test_with_no_connection_the_table_says_so_and_takes_no_move(sit):
    table = sit("freecell", "2")
    table.page.context.set_offline(True)
    table.expect_note("Reconnecting")

    for move in "t1-f", "t2-t3", "t4-c1":
        table.drag(move)
    assert table.cards() == piles_after("freecell", "2")
    table.expect_note("No connection")

    table.page.context.set_offline(False)
    expect(table.page.get_by_text("Reconnecting")).to_be_hidden()
    assert table.play(["t5-c1"], "drag").cards() == piles_after("freecell", "2", ["t5-c1"])


def test_a_move_that_was_shown_as_the_connection_went_is_sent_after_a_reload(visit, table_server):
    table = make_a_move_that_cannot_be_sent(visit, table_server)
    page = table.page
    assert table.cards() == piles_after("russian", SEED, LINE[:1])

    page.once("dialog", lambda warning: warning.accept())
    page.goto("about:blank")
    page.unroute("**/actions")
    page.go_back()

    assert Table(page).settle(1).cards() == piles_after("russian", SEED, LINE[:1])
    page.reload()
    assert table.settle().version == 1


def test_a_move_whose_answer_was_lost_before_a_reload_counts_once(visit, table_server):
    with Relay(table_server.port) as relay:
        table = Table(visit(relay.url + PATH))
        relay.loses_answers = True
        table.drag(LINE[0])
        until(lambda: table.page.request.get(f"{table_server.url}/api/v1/games").json()["results"][0]["version"] == 1)
        other = table.page.context.new_page()
        table.page.close()
        relay.loses_answers = False
        relay.cut()

        other.goto(relay.url + PATH)
        table = Table(other).play(LINE[1:2])

        assert (table.version, table.cards()) == (2, piles_after("russian", SEED, LINE[:2]))


def test_inputs_for_a_position_that_another_device_has_left_are_not_played(visit, table_server):
    page, seed = visit(f"{table_server.url}/healthz"), WINS["klondike-3"][0]
    page.route_web_socket("**/ws/**", lambda socket: None)
    page.goto(f"{table_server.url}/play/klondike-3?seed={seed}")
    table = Table(page)
    table.play_elsewhere(["t6-t7"])

    # The socket tells nothing and answers nothing, so all three draws wait until a change of network replaces it.
    table.fire_keys(["draw"] * 3)
    page.evaluate("dispatchEvent(new Event('online'))")

    table.expect_note("This game moved on in another window.")
    assert (table.settle().version, table.cards()) == (1, piles_after("klondike-3", seed, ["t6-t7"]))
    page.keyboard.press("6")
    expect(page.locator(":focus")).to_have_accessible_name(re.compile("column 6"))


def test_another_devices_move_is_not_taken_for_the_answer_to_an_undo(visit, table_server):
    page, held = visit(f"{table_server.url}/healthz"), []

    def hold_actions(socket):
        server = socket.connect_to_server()
        socket.on_message(lambda frame: held.append(lambda: server.send(frame)))

    page.route_web_socket("**/ws/**", hold_actions)
    page.goto(table_server.url + PATH)
    table = Table(page).skip(LINE[:1])

    table.press("Undo")
    table.play_elsewhere(LINE[1:2])
    expect(page.locator(".table")).to_have_attribute("data-version", "2")
    for send in held:
        send()

    table.expect_note("This game moved on in another window.")
    assert table.settle().cards() == piles_after("russian", SEED, LINE[:2])
    expect(page.get_by_role("button", name="Redo")).to_be_disabled()


def sign_out_with_a_move_unsaved(table):
    """Returns the cookies that sign the player in again."""
    context = table.page.context
    cookies = context.cookies()
    context.clear_cookies(name=re.compile("session"))
    table.page.unroute("**/actions")
    table.expect_note("You are signed out")
    table.settle().drag(LINE[0])
    assert table.cards() == piles_after("russian", SEED)
    return cookies


def test_a_player_who_is_signed_out_is_told_so_and_loses_no_move_by_signing_in_again(visit, table_server):
    table = make_a_move_that_cannot_be_sent(visit, table_server)
    page, cookies = table.page, sign_out_with_a_move_unsaved(table)

    page.locator(".table-notices").get_by_role("link", name="Sign in").click()
    page.wait_for_url("**/account/sign-in?next=/games/*")
    page.context.add_cookies(cookies)
    page.goto(urljoin(page.url, page.url.partition("next=")[2]))

    assert Table(page).settle(1).cards() == piles_after("russian", SEED, LINE[:1])


def test_a_player_who_signs_in_again_in_another_window_comes_back_to_find_the_move_sent(visit, table_server):
    table = make_a_move_that_cannot_be_sent(visit, table_server)
    page, cookies = table.page, sign_out_with_a_move_unsaved(table)

    page.context.add_cookies(cookies)
    page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")

    assert table.settle(1).cards() == piles_after("russian", SEED, LINE[:1])
    expect(page.get_by_text("You are signed out")).to_be_hidden()
