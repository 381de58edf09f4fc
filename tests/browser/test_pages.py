import re
from datetime import UTC, datetime, timedelta

import pytest
from playwright.sync_api import expect

from tests.support.api import PASSWORD
from tests.support.deals import known_win
from tests.support.server import Server

from .support import LANDSCAPE, PHONE, Table, drawn, piles_after

YESTERDAY = datetime.now(UTC).date() - timedelta(days=1)
ON_COLOUR = {"runOnly": ["color-contrast", "link-in-text-block"], "resultTypes": ["violations"], "preload": False}
MARKUP = "<img src=x onerror=alert(1)>"
SITE = f"""
from players.models import Player
from tests.support.results import *
me, odd, *others = plant_players("Marguerite", {MARKUP!r}, *(f"rival{{number}}" for number in range(4)), is_staff=True)
me.set_password({PASSWORD!r}); me.is_superuser = True; me.save()
for daily in plant_daily("russian"), plant_daily("russian", 1, days_ago=1), plant_daily("yukon"):
    plant_wins(daily, {{player: daily.deal.par + over for over, player in enumerate([odd, *others, me])}})
plant_wins(plant_daily("scorpion", days_ago=1), {{odd: 51}}, line=["draw"])
plant_daily("purple")
added = plant_daily("purple", 1, days_ago=1); added.never_opened = True; added.save()
for _ in range(10): plant_race("russian", me, odd)
"""


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    """A server of their own, so that these tests know who is on each board."""
    with Server(tmp_path_factory.mktemp("site")) as server:
        server.python(SITE)
        yield server


def fill(page, button, **fields):
    for name, value in fields.items():
        page.locator(f"[name={name}]").fill(value)
    with page.expect_navigation():
        page.get_by_role("button", name=button).click()


def test_every_page_is_accessible_in_both_themes_and_fits_a_phone(site, visit, axe):
    page = visit(site.url + "/account/sign-in", **PHONE)

    def check():
        assert page.evaluate("document.documentElement.scrollWidth") <= PHONE["viewport"]["width"], page.url
        page.emulate_media(color_scheme="light")
        axe(page)
        # A theme changes only colours, so only the rules about colour can find anything new.
        page.emulate_media(color_scheme="dark")
        assert page.evaluate("options => axe.run(options)", ON_COLOUR)["violations"] == []

    def tour(*paths):
        for path in paths:
            page.goto(site.url + path)
            check()

    fill(page, "Sign in", username="Marguerite", password="a guess")
    check()
    tour("/account/sign-up", "/account/recover", "/nowhere")
    page.goto(site.url + "/account/sign-in")
    fill(page, "Sign in", username="Marguerite", password=PASSWORD)
    check()
    tour("/practice", "/practice/freecell/617", "/rules", "/rules/purple", "/learn/purple", "/players/Marguerite")
    tour("/boards", "/boards/freecell", "/boards/standings", "/boards/ratings", "/archive")
    page.goto(f"{site.url}/archive/russian/{YESTERDAY}")
    expect(page.locator(".replay-caption")).to_contain_text("Move 0")
    check()
    tour("/account", "/account/games", "/account/password", "/account/delete", "/account/recovery-code")
    fill(page, "Make a new code", current=PASSWORD)
    check()
    page.goto(site.url + "/account/tokens")
    fill(page, "Make a token", current=PASSWORD)
    check()
    page.reload()
    expect(page.get_by_role("button", name="Revoke")).to_have_count(1)


def test_a_newcomer_on_a_phone_is_one_tap_from_moving_cards_and_keeps_the_game(site, visit):
    page = visit(site.url, **PHONE)
    play = page.get_by_role("link", name="Play Russian Solitaire")
    expect(play).to_be_in_viewport(ratio=1)
    play.tap()
    expect(page.locator(".table")).to_be_visible()
    table, primer = Table(page), page.get_by_role("region", name="How to play")
    expect(primer).to_contain_text("Build down in the same suit. Any face-up card can move")
    table.play(known_win()[1][:1], "tap")
    expect(primer).to_be_hidden()

    page.goto(site.url + "/account/sign-up?next=/")
    fill(page, "Create my account", username="newcomer", password=PASSWORD)
    page.get_by_role("link", name="I have saved it").tap()
    expect(page.get_by_role("link", name="Continue Russian Solitaire")).to_be_visible()
    page.set_viewport_size(LANDSCAPE["viewport"])
    expect(page.get_by_role("link", name="Continue Russian Solitaire")).to_be_in_viewport(ratio=1)


def test_a_board_and_the_home_page_follow_new_wins_by_themselves(site, visit):
    home, board = visit(site.url), visit(site.url + "/boards/yukon")
    home.clock.install()
    home.reload()
    expect(board.get_by_text("Updating live")).to_be_visible()
    board.get_by_role("link", name="rival1", exact=True).focus()

    player = site.api.account("latecomer")
    player.submit(player.start("yukon"), known_win("yukon")[1])
    expect(board.get_by_role("row", name="latecomer")).to_contain_text(
        re.compile(r"^\s*1\s+latecomer100 points\s+88±0")
    )
    expect(board.get_by_role("img", name="88 moves: 2 players")).to_be_visible()
    expect(board.get_by_role("link", name=MARKUP, exact=True)).to_be_visible()
    expect(board.get_by_role("link", name="rival1", exact=True)).to_be_focused()

    expect(home.locator("#daily-yukon")).to_contain_text("6 winners")
    home.clock.fast_forward("01:00")
    expect(home.locator("#daily-yukon")).to_contain_text("7 winners")


def test_the_archive_checks_the_commitment_and_replays_par_and_a_players_line(site, visit):
    page = visit(site.url + "/archive/scorpion")
    page.locator(f'a[href$="{YESTERDAY}"]').click()
    page.get_by_text("Fair play").click()
    expect(page.get_by_text("has checked, and they match")).to_be_visible()
    caption = page.locator(".replay-caption")
    expect(caption).to_contain_text("Move 0 of 50")
    page.get_by_role("button", name="To the end").click()
    expect(caption).to_contain_text("Move 50 of 50")
    assert not any(cards for pile, cards in drawn(page.locator(".replay-board")).items() if pile[0] == "t")

    page.get_by_role("link", name=MARKUP).click()
    expect(page.get_by_role("heading", name=MARKUP)).to_be_visible()
    expect(caption).to_contain_text("Move 0 of 1")

    def with_another_seed(route):
        route.fulfill(response=(answer := route.fetch()), body=answer.text().replace("scorpion:58", "scorpion:59"))

    page.route("**/archive/**", with_another_seed)
    page.reload()
    page.get_by_text("Fair play").click()
    expect(page.get_by_text("they do not match")).to_be_visible()


def test_a_day_that_was_added_afterwards_can_be_watched_and_played(site, visit):
    page = visit(f"{site.url}/archive/purple/{YESTERDAY}")
    expect(page.locator(".replay-caption")).to_contain_text("Move 0 of")
    page.get_by_role("link", name="Play this deal, unranked").click()
    assert Table(page).cards() == piles_after("purple", known_win("purple", 1)[0])


def test_a_seed_typed_for_russian_opens_with_the_same_cards_in_yukon(site, visit):
    page = visit(site.url + "/practice")
    page.get_by_label("Or a deal by its number").fill("lucky-7")
    page.keyboard.press("Enter")
    expect(page.locator(".diagram playing-card")).to_have_count(52)
    russian = drawn(page.locator(".diagram"))
    page.get_by_role("link", name="Play it as Yukon").click()
    expect(page).to_have_title(re.compile("Yukon"))
    assert Table(page).cards() == russian


def test_the_admin_and_the_api_viewer_work_under_their_policies(site, visit):
    page = visit(site.url + "/admin/auth/group/add/")
    fill(page, "Log in", username="Marguerite", password=PASSWORD)
    expect(page.locator(".selector-available")).to_be_visible()
    page.goto(site.url + "/api/docs")
    page.locator("#operations-variants-list_variants").get_by_text("/api/v1/variants").click()
    page.get_by_role("button", name="Try it out").click()
    page.get_by_role("button", name="Execute").click()
    expect(page.locator(".live-responses-table")).to_contain_text("Russian Solitaire")
