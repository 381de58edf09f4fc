"""Settings, sounds and the pause."""

import re

from playwright.sync_api import expect

from .deals import WINS
from .support import PHONE, Table, piles_after

SEED, LINE = WINS["russian"]
LISTEN = """() => {
    window.felt = {sounds: 0, vibrations: 0};
    const start = AudioScheduledSourceNode.prototype.start;
    OscillatorNode.prototype.start = function (when) { felt.sounds++; start.call(this, when); };
    navigator.vibrate = () => felt.vibrations++;
}"""


def choose(table, *names):
    table.press("Menu")
    table.press("Settings")
    for name in names:
        table.page.get_by_role("dialog").get_by_label(name, exact=True).click()
    table.press("Close the settings")


def saving(page):
    return page.expect_response(lambda response: response.url.endswith("/me/settings") and response.ok)


def test_a_visitors_settings_pass_to_their_player_and_from_there_to_another_device(visit, table_server):
    page = visit(f"{table_server.url}/rules")
    page.evaluate("localStorage['samesuit:settings'] = JSON.stringify({fourColours: false, timer: false})")
    page.get_by_role("button", name="Switch between light and dark").click()
    page.goto(f"{table_server.url}/play/russian?seed={SEED}")
    table = Table(page)
    with saving(page):
        page.reload()
    with saving(page):
        choose(table.settle(), "Wine")

    other = visit(page.url, like=page)

    chosen = other.evaluate("({...document.documentElement.dataset})")
    assert chosen.items() >= {"theme": "dark", "felt": "wine", "four_colours": "false", "timer": "false"}.items()
    expect(other.locator("body")).to_have_css("background-color", "rgb(21, 10, 14)")


def test_a_setting_that_could_not_be_saved_holds_and_is_sent_by_the_next_page(sit):
    table = sit("russian", SEED)
    page = table.page
    page.reload()
    page.route("**/me/settings", lambda route: route.abort(), times=1)
    with page.expect_event("requestfailed", lambda request: request.url.endswith("/me/settings")):
        choose(table.settle(), "Large print")

    with saving(page) as sent:
        page.reload()

    assert sent.value.json()["large_print"]
    expect(page.locator(".table-piles [name=KH] .when-plain")).to_be_visible()


def test_a_move_sounds_and_vibrates_until_each_is_switched_off(sit):
    table = sit("russian", SEED, **PHONE)
    page = table.page
    choose(table)
    page.evaluate(LISTEN)

    table.play(LINE[:1], "tap")
    page.wait_for_function("() => felt.sounds && felt.vibrations")
    choose(table, "Sounds", "Vibration")
    before = page.evaluate("felt")
    table.play(LINE[1:3], "tap")

    assert page.evaluate("felt") == before


def test_a_pause_hides_the_cards_and_stops_the_clock_on_every_device(sit, visit, table_server, axe):
    table = sit("russian", SEED).play(LINE[:1])
    page, time = table.page, table.page.locator("[data-figure=time]")
    table_server.python(
        "from django.db.models import F; from games.models import Game\n"
        f"Game.objects.filter(pk={table.play_elsewhere(LINE[1:2])['id']!r})"
        ".update(started_at=F('started_at') - timedelta(hours=1))"
    )
    other = visit(page.url, like=page)
    Table(other)

    table.settle(2).press("Pause")
    for each in page, other:
        expect(each.locator(".table-piles")).to_be_hidden()
        expect(each.locator("[data-figure=time]")).to_have_text(re.compile(r"^1:0\d:\d\d$"))
    stopped = time.inner_text()
    axe(page)
    page.keyboard.press("u")
    page.reload()
    assert table.settle().version == 2
    expect(time).to_have_text(stopped)

    page.keyboard.press("Enter")
    expect(other.locator(".table-piles")).to_be_visible()
    assert table.cards() == piles_after("russian", SEED, LINE[:2])
    table.press("Restart")
    expect(time).to_have_text(re.compile(r"^0:0\d$"))
    table.settle(3).skip(LINE)
    expect(page.locator(".table-result")).to_contain_text(re.compile(r"(?<![\d:])[0-2]:\d\d(?!:)"), use_inner_text=True)


def test_a_ranked_game_has_no_pause(sit):
    table = sit("russian")
    expect(table.page.get_by_role("button", name="Pause")).to_be_hidden()
    table.page.keyboard.press("b")
    expect(table.page.locator(".table-piles")).to_be_visible()
    expect(table.page.locator(".table-note")).to_be_empty()
