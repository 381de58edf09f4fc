from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from games.engine import VARIANTS

from .deals import LONG_LINE, LONG_SEED, WINS
from .support import DESKTOP, LANDSCAPE, PHONE, Table, piles_after

# The suit beside the rank is the tallest part of an index.
INDEXES = """() => [...document.querySelectorAll("[data-pile^=t] .is-face-up")].map(piece => {
    const {left, right, top, bottom} = piece.querySelector(".index").getBoundingClientRect();
    const corners = [[left + 1, top + 1], [right - 1, bottom - 1]];
    return {height: bottom - top, shows: corners.every(([x, y]) => document.elementFromPoint(x, y) === piece)};
})"""


def overlap(a, b):
    return all(max(a[low], b[low]) < min(a[high], b[high]) for low, high in (("left", "right"), ("top", "bottom")))


@pytest.mark.parametrize(("screen", "least"), [(PHONE, 11), (LANDSCAPE, 8)], ids=["portrait", "landscape"])
def test_a_column_of_thirty_stays_on_screen_readable_and_pickable(sit, screen, least):
    table = sit("russian", LONG_SEED, **screen).skip(LONG_LINE)
    assert len(table.cards()["t5"]) == 30

    indexes = table.page.evaluate(INDEXES)
    assert len(indexes) == 32
    assert all(index["shows"] and index["height"] >= least for index in indexes)

    hint = {"version": len(LONG_LINE), "verdict": "winnable", "move": "t5-t1"}
    table.page.route("**/hint", lambda route: route.fulfill(json=hint))
    table.page.keyboard.press("p")
    table.expect_note("Play it")
    note, card = (table.page.locator(part).bounding_box() for part in (".table-note", ".is-hint"))
    assert note["y"] + note["height"] < card["y"]

    # One strip below the King, on a card that has no move.
    table.touch("t5", 13)
    assert table.settle(9).cards() == piles_after("russian", LONG_SEED, [*LONG_LINE, "t5-t1:14"])


@pytest.mark.parametrize("variant", ["purple", "klondike-3", "freecell", "spider-4"])
def test_piles_fit_a_phone_either_way_up_without_overlapping(sit, variant):
    table = sit(variant, WINS[variant][0], **PHONE).skip(WINS[variant][1][:30])
    rules = VARIANTS[variant]

    for screen in PHONE, LANDSCAPE:
        table.page.set_viewport_size(screen["viewport"])
        # The table hears of its new size in one frame, and lays the cards out in the next.
        table.page.evaluate("async () => { for (let n = 0; n < 3; n++) await new Promise(requestAnimationFrame) }")
        table.page.wait_for_function(f"() => ({INDEXES})().every(index => index.shows)")
        slots = table.page.locator(".slot").evaluate_all("slots => slots.map(s => s.getBoundingClientRect().toJSON())")
        assert len(slots) >= len(rules.columns) + len(rules.pack.groups) + rules.cells
        width, height = screen["viewport"].values()
        for index, a in enumerate(slots):
            assert 0 <= a["left"] < a["right"] <= width
            assert 0 <= a["top"] < a["bottom"] <= height
            assert not any(overlap(a, b) for b in slots[:index])


@pytest.mark.parametrize("variant", ["russian", "scorpion", "freecell", "klondike-3"])
def test_how_to_play_takes_no_tap_that_was_meant_for_a_card(sit, variant):
    table = sit(variant, WINS[variant][0], **PHONE)
    # The second is what a race's rivals leave of the first.
    for height in 640, 570:
        table.page.set_viewport_size({"width": 360, "height": height})
        table.page.evaluate("async () => { for (let n = 0; n < 3; n++) await new Promise(requestAnimationFrame) }")
        cards, controls = (
            table.page.locator(part).evaluate_all("nodes => nodes.map(node => node.getBoundingClientRect().toJSON())")
            for part in (".table-piles .piece", ".table-primer :is(a, button):visible")
        )
        assert len(controls) == 2
        assert not [(card, control) for card in cards for control in controls if overlap(card, control)]


def test_on_a_phone_the_stock_is_under_the_thumb_and_no_notice_covers_it(sit):
    seed, line = WINS["klondike-3"]
    table = sit("klondike-3", seed, **PHONE)
    (stock_x, stock_y), primer = table.point("s"), table.page.locator(".table-primer").bounding_box()
    piles_top = table.page.locator("[data-pile=f1] .slot").bounding_box()["y"]
    assert stock_x > 300
    assert stock_y > piles_top > primer["y"] + primer["height"]

    up = next(index for index, move in enumerate(line) if move.startswith("t") and move.endswith("-f"))
    table.skip(line[:up]).play([line[up]], "drag")
    assert table.cards() == piles_after("klondike-3", seed, line[: up + 1])
    finish = table.skip(line[up + 1 : -1]).page.locator(".table-finish").bounding_box()
    assert finish["y"] + finish["height"] < piles_top


def test_the_table_and_its_menu_pass_axe_in_both_themes(sit, axe):
    table = sit("purple", WINS["purple"][0], color_scheme="dark", **DESKTOP)
    axe(table.page)
    table.press("Menu")
    table.page.get_by_text("Keys").click()
    axe(table.page)

    menu = table.page.get_by_role("dialog")
    dark = menu.evaluate("menu => getComputedStyle(menu).backgroundColor")
    table.press("Settings")
    menu.get_by_role("radio", name="Light").click()
    expect(menu).not_to_have_css("background-color", dark)
    axe(table.page)


def test_cards_move_unless_motion_is_reduced(sit):
    seed, line = WINS["russian"]
    table = sit("russian", seed)
    # Counted as they start, since on a busy machine one could be over before a test looks.
    table.page.evaluate("""() => {
        const animate = Element.prototype.animate;
        window.animated = new Set();
        Element.prototype.animate = function (...how) { animated.add(this); return animate.apply(this, how); };
    }""")

    table.play(line[:1])
    assert table.page.evaluate("animated.size") == 0
    table.page.emulate_media(reduced_motion="no-preference")
    table.play(line[1:2])
    assert table.page.evaluate("animated.has(document.querySelector('[name=AS]').parentNode)")


def test_the_play_page_weighs_under_150_kb_with_its_cards(visit, table_server):
    page, requests = visit(f"{table_server.url}/healthz"), []
    page.on("request", lambda request: requests.append(request))

    page.goto(f"{table_server.url}/play/russian/daily")
    table = Table(page)
    # The settings open only once the modules that follow the cards have all come.
    table.press("Menu")
    table.press("Settings")
    expect(page.get_by_role("dialog", name="Settings")).to_be_visible()

    names = {urlsplit(request.url).path.rpartition("/")[2] for request in requests}
    assert {"cards.svg", "card-back.svg", "result.js"} <= names
    assert sum(request.sizes()["responseBodySize"] for request in requests) < 150_000
