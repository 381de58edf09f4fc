import re
from collections import defaultdict

from playwright.sync_api import expect

from games.engine import legal_moves

from .deals import LOST_LINE, LOST_SEED, WINS, first_position
from .support import PHONE, Table, piles_after

SEED, LINE = WINS["russian"]


def switch(table, name):
    table.press("Menu")
    table.press("Settings")
    table.page.get_by_role("switch", name=name).click()
    table.press("Close the settings")


def test_a_drag_lights_its_targets_forgives_a_near_miss_and_is_told_why_it_was_refused(sit):
    table = sit("russian", SEED)
    mouse = table.page.mouse

    mouse.move(*table.point("t4", 4))
    assert (table.marked("base"), table.marked("follower")) == (["KH"], ["JH"])
    mouse.down()
    mouse.move(*table.point("t1"))
    assert table.marked("target") == ["KH"]
    mouse.up()
    table.expect_note("The Queen of hearts goes only on the King of hearts.")
    assert table.settle().cards() == piles_after("russian", SEED)

    # Nearer to column 6 than to column 5.
    table.drag("t4-t5:4", miss=0.7 * (table.point("t6")[0] - table.point("t5")[0]))
    assert table.settle(1).cards() == piles_after("russian", SEED, ["t4-t5:4"])
    assert (table.marked("last"), table.marked("origin")) == (["QH"], ["3C"])


def test_a_double_click_plays_one_card(sit):
    table = sit("russian", SEED).skip(LINE[:9])
    x, y = table.point("t4")

    # Low on the card, where the next one to go up will lie under the pointer.
    table.page.mouse.dblclick(x, y)

    assert table.settle(10).cards() == piles_after("russian", SEED, LINE[:10])


def test_a_double_tap_plays_one_card(sit):
    table = sit("freecell", "2", **PHONE)

    table.double_tap(*table.point("t1"))

    assert table.settle(1).cards() == piles_after("freecell", "2", ["t1-f"])


def test_a_double_tap_on_a_button_presses_it_once_but_undo_repeats(sit):
    table = sit("russian", SEED, **PHONE).skip(LINE[:3])

    table.double_tap(*table.middle_of("Undo"))
    assert table.settle(5).cards() == piles_after("russian", SEED, LINE[:1])

    # The second tap falls on the backdrop of the menu that the first has opened.
    table.double_tap(*table.middle_of("Menu"))
    table.page.wait_for_timeout(300)
    assert table.page.get_by_role("dialog").is_visible()


def test_the_first_tap_on_a_tool_after_a_flick_counts(sit):
    table = sit("freecell", "2", **PHONE)
    (x, y), (to_x, to_y), undo = table.point("t2"), table.point("c1"), table.middle_of("Undo")

    flick = [(8 * step, (x + (to_x - x) * step / 5, y + (to_y - y) * step / 5)) for step in range(6)]
    table.finger(*flick, (44, None), (250, undo), (290, None))

    expect(table.page.locator(".table")).to_have_attribute("data-version", "2", timeout=10_000)
    assert table.settle().cards() == piles_after("freecell", "2")


def test_a_right_click_sends_a_card_up_or_says_why_not(sit):
    table = sit("freecell", "2")

    table.page.mouse.click(*table.point("t1"), button="right")
    expect(table.page.locator(".table")).to_have_attribute("data-version", "1", timeout=10_000)
    table.page.mouse.click(*table.point("t2"), button="right")

    table.expect_note("The 5 of spades")
    assert table.settle().cards() == piles_after("freecell", "2", ["t1-f"])


def test_a_finger_or_a_pen_drags_and_holding_a_card_shows_its_links_without_playing_it(sit):
    table = sit("russian", SEED, **PHONE)
    screen = table.page.context.new_cdp_session(table.page)

    def finger(event, *point):
        points = [dict(zip("xy", point, strict=True))] if point else []
        screen.send("Input.dispatchTouchEvent", {"type": event, "touchPoints": points})

    finger("touchStart", *table.point("t4", 4))
    expect(table.page.locator(".is-base")).to_have_accessible_name("King of hearts, column 5")
    table.page.wait_for_timeout(600)
    finger("touchEnd")
    expect(table.page.locator(".is-base")).to_have_count(0)
    assert table.settle().version == 0

    finger("touchStart", *table.point("t5", 2))
    finger("touchMove", *table.point("t6"))
    finger("touchEnd")
    assert table.settle(1).cards() == piles_after("russian", SEED, ["t5-t6:2"])

    for event, pile in ("mousePressed", "t4"), ("mouseMoved", "t2"), ("mouseReleased", "t2"):
        x, y = table.point(pile)
        pen = {"pointerType": "pen", "button": "left", "clickCount": 1}
        screen.send("Input.dispatchMouseEvent", {"type": event, "x": x, "y": y, **pen})
    assert table.settle(2).cards() == piles_after("russian", SEED, ["t5-t6:2", "t4-t2"])


def test_a_tap_asks_when_a_card_has_two_destinations(sit):
    def two_ways(rules, position):
        ways = defaultdict(list)
        for move in legal_moves(rules, position):
            if move.source == move.target == "t" and position.columns[move.target_index]:
                ways[move.source_index, move.size].append(move)
        return next((moves for moves in ways.values() if len(moves) == 2), None)

    line, moves = first_position("spider-2", two_ways)
    seed, chosen = WINS["spider-2"][0], moves[1]
    table = sit("spider-2", seed, **PHONE)
    if line:
        table.skip(line)
    tops = [table.cards()[f"t{move.target_index + 1}"][-1] for move in moves]

    table.touch(f"t{chosen.source_index + 1}", chosen.size)
    table.expect_note("Where to?")
    assert table.marked("target") == tops
    # On the cloth below the column.
    table.page.touchscreen.tap(table.point(f"t{chosen.target_index + 1}")[0], 480)

    assert table.settle(len(line) + 1).cards() == piles_after("spider-2", seed, [*line, str(chosen)])


def test_a_tap_prefers_a_column_to_a_cell_which_is_reached_by_tapping_it_first(sit):
    seed = WINS["freecell"][0]
    table = sit("freecell", seed, **PHONE)

    table.touch("t4")
    table.settle(1).touch("c3")
    table.expect_note("Which card goes to cell 3?")
    table.touch("t8")
    table.settle(2).touch("t1")
    table.settle(3).touch("t3", 3)

    table.expect_note("The King of clubs has no move just now.")
    assert table.cards() == piles_after("freecell", seed, ["t4-t2", "t8-c3", "t1-c1"])


def test_autoplay_is_undone_with_its_move_and_does_not_start_again(sit):
    table = sit("russian", SEED).skip(LINE[:8])
    switch(table, "Send safe cards home")

    table.drag(LINE[8])
    assert table.settle(12).cards() == piles_after("russian", SEED, LINE[:12])
    table.page.reload()
    table.settle().press("Undo")
    assert table.settle(16).cards() == piles_after("russian", SEED, LINE[:8])
    table.press("Redo")
    assert table.settle(20).cards() == piles_after("russian", SEED, LINE[:12])

    table.skip(["undo"] * 2).press("Undo")
    table.settle(23).page.wait_for_timeout(400)
    assert table.settle().cards() == piles_after("russian", SEED, LINE[:9])


def test_a_stuck_game_says_so_and_redo_walks_a_restarted_line_again(sit):
    table = sit("russian", LOST_SEED).skip(LOST_LINE)
    table.expect_note("No way forward.")

    table.page.locator(".table-notices").get_by_role("button", name="Undo").click()
    assert table.settle(12).cards() == piles_after("russian", LOST_SEED, LOST_LINE[:-1])
    expect(table.page.get_by_text("No way forward.")).to_be_hidden()

    table.press("Restart")
    assert table.settle(13).cards() == piles_after("russian", LOST_SEED)
    table.page.keyboard.type("rrr")
    assert table.settle(16).cards() == piles_after("russian", LOST_SEED, LOST_LINE[:3])


def test_a_screen_reader_hears_piles_moves_and_turned_cards(sit):
    table = sit("klondike-3", WINS["klondike-3"][0])
    page, focused = table.page, table.page.locator(":focus")
    expect(page.get_by_role("group", name="Column 7, 7 cards, 6 face down")).to_be_attached()

    page.keyboard.press("ArrowLeft")
    expect(focused).to_have_accessible_name("Spades foundation, empty")
    page.keyboard.press("6")
    expect(focused).to_have_accessible_name("9 of diamonds, column 6")
    page.keyboard.press("Enter")
    expect(page.get_by_role("log")).to_contain_text("9 of diamonds onto the 10 of clubs in column 7. Turned the")
    table.play(["t1-t3"])
    page.keyboard.press("1")
    expect(focused).to_have_accessible_name("Column 1, empty")

    # A screen reader's own double tap is a click with no press.
    page.get_by_role("button", name="King of clubs, column 4").dispatch_event("click")
    expect(page.get_by_role("log")).to_contain_text("King of clubs to column 1.")


def test_the_timer_and_the_four_colours_can_be_switched_off_for_good(sit):
    table = sit("russian", SEED)
    timer = table.page.locator("[data-figure=time]")
    diamond = table.page.locator("[name=JD] svg")
    heart = table.page.locator("[name=JH] svg").evaluate("card => getComputedStyle(card).color")
    expect(timer).to_be_visible()
    expect(diamond).not_to_have_css("color", heart)

    switch(table, "Show the timer")
    switch(table, "A colour for each suit")
    table.page.reload()

    expect(diamond).to_have_css("color", heart)
    expect(timer).to_be_hidden()


def test_new_game_deals_afresh_at_the_level_that_was_asked_for(visit, table_server):
    page = visit(f"{table_server.url}/play/scorpion?difficulty=medium")
    Table(page).play(WINS["scorpion"][1][:1])
    page.reload()
    new = page.get_by_role("link", name="New", exact=True)
    expect(new).to_have_attribute("href", re.compile(r"/play/scorpion\?difficulty=medium$"))

    with page.expect_navigation():
        new.click()
    assert Table(page).version == 0

    page.goto(f"{table_server.url}/play/scorpion")
    Table(page)
    expect(new).to_have_attribute("href", "/play/scorpion")


def test_a_new_practice_game_gets_an_address_to_share_and_a_bad_one_says_what_is_wrong(visit, table_server):
    seed = WINS["scorpion"][0]
    page = visit(f"{table_server.url}/play/scorpion?difficulty=medium")
    assert Table(page).cards() == piles_after("scorpion", seed)
    assert page.url == f"{table_server.url}/play/scorpion?seed={seed}"

    page.goto(f"{table_server.url}/play/scorpion?daily=2020-01-01")
    expect(page.locator(".table-loading")).to_contain_text("This link does not lead to a deal.")
    expect(page.get_by_role("link", name="Try again")).to_be_visible()
