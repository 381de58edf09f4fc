import signal
from datetime import UTC, datetime, timedelta

from playwright.sync_api import expect

from tests.support.api import until

from .deals import WINS
from .relay import Relay
from .support import Table, piles_after

SEED, LINE = WINS["russian"]
PATH = f"/play/russian?seed={SEED}"


def test_a_reload_and_a_killed_server_lose_nothing(sit, table_server):
    table = sit("russian", SEED).play(LINE[:2], "drag")
    table.page.reload()
    assert table.settle(2).cards() == piles_after("russian", SEED, LINE[:2])

    table_server.stop(signal.SIGKILL)
    try:
        table.expect_note("Reconnecting")
        table.drag(LINE[2])
        table.drag(LINE[3])
        assert table.cards() == piles_after("russian", SEED, LINE[:4])
    finally:
        table_server.start()

    assert table.settle(4).version == 4
    expect(table.page.get_by_text("Reconnecting")).to_be_hidden()
    assert table.skip(LINE[4:6]).cards() == piles_after("russian", SEED, LINE[:6])


def test_with_200_ms_of_latency_quick_drags_taps_and_keys_all_count(visit, table_server):
    with Relay(table_server.port, round_trip=0.2) as relay:
        table = Table(visit(relay.url + PATH))

        for move in LINE[:9]:
            table.drag(move)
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
        assert table.cards()["t4"] == ["", "", ""]
        table.drag("t3-t7:2")
        until(lambda: table.page.request.get(f"{table_server.url}/api/v1/games").json()["results"][0]["version"] == 3)
        relay.loses_answers = False
        relay.cut()

        assert table.settle(4).version == 4
        assert table.cards() == piles_after("russian", SEED, [*LINE[:2], "t4-t5:4", "t3-t7:2"])


def test_a_second_device_finds_the_game_and_both_stay_in_step(sit):
    first = sit("russian", SEED).play(LINE[:1], "drag")
    second = sit("russian", SEED, like=first.page).play(LINE[1:3], "drag")
    assert first.settle(3).cards() == piles_after("russian", SEED, LINE[:3])

    first.press("Undo")
    assert second.settle(4).cards() == piles_after("russian", SEED, LINE[:2])


def test_a_daily_offers_no_solver_warns_in_its_last_ten_minutes_and_says_when_it_has_closed(sit):
    table = sit("russian")
    page, midnight = table.page, datetime.combine(datetime.now(UTC), datetime.min.time(), UTC) + timedelta(days=1)
    hint = page.get_by_role("button", name="Hint")
    expect(hint).to_be_hidden()

    page.clock.set_fixed_time(midnight - timedelta(minutes=9))
    table.expect_note("A win after that is not ranked.")
    expect(page.locator("[data-figure=closing]")).to_have_text("9:00")

    page.clock.set_fixed_time(midnight)
    table.expect_note("This daily has closed. You can finish it")
    expect(hint).to_be_visible()
