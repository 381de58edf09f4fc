import re

import pytest
from playwright.sync_api import expect

from tests.support.deals import known_win

from .deals import LOST_LINE, LOST_SEED, WINS
from .support import Table, drawn, piles_after

GAME_PAGE = re.compile(r"/games/[\w-]+$")


def open_review(table):
    table.press("Menu")
    table.page.get_by_role("link", name="Review this game").click()
    return table.page


def test_a_peek_is_shown_then_played_and_the_game_says_that_it_was_helped(sit):
    seed, line = WINS["russian"]
    table = sit("russian", seed).skip(line[:2])

    table.press("Menu")
    table.page.get_by_role("button", name="Peek").click()
    table.expect_note("J♣ onto Q♣")
    assert (table.marked("hint"), table.marked("hint-target")) == (["JC", "9D"], ["QC"])
    expect(table.page.locator("[data-figure=subtitle]")).to_contain_text("with hints")
    table.page.get_by_role("button", name="Play it").press("Enter")

    assert table.settle(3).cards() == piles_after("russian", seed, line[:3])
    expect(table.page.locator("[data-figure=subtitle]")).to_contain_text("with hints")
    expect(table.page.locator(".table-piles :focus")).to_have_count(1)


def test_can_i_still_win_leads_back_to_the_last_position_that_could(sit):
    table = sit("russian", LOST_SEED).skip(LOST_LINE)

    table.press("Menu")
    table.press("Can I still win?")
    table.expect_note("No. The game was lost at move 11.")
    table.press("Go back there")
    assert table.settle(12).cards() == piles_after("russian", LOST_SEED, LOST_LINE[:10])

    table.press("Menu")
    table.press("Can I still win?")
    table.expect_note("Yes, this game can still be won.")


def test_a_review_shows_the_losing_move_and_the_rescue_and_retries_from_there(sit, axe):
    page = open_review(sit("russian", LOST_SEED).skip(LOST_LINE))
    board, slider = page.locator(".replay-board"), page.get_by_role("slider")
    expect(page.get_by_role("heading", name="Lost at move 11")).to_be_visible()
    page.get_by_role("button", name="The move that lost it").click()
    expect(page.locator(".replay-marks .lost")).to_be_visible()
    assert drawn(board) == piles_after("russian", LOST_SEED, LOST_LINE[:10])
    axe(page)

    slider.fill("4")
    page.get_by_role("button", name="One move back").click()
    assert drawn(board) == piles_after("russian", LOST_SEED, LOST_LINE[:3])

    page.get_by_role("button", name="Watch the win from there").click()
    expect(slider).to_have_value(re.compile(r"1[2-9]|[2-9]\d"))
    page.get_by_role("button", name="To the end").click()
    assert [len(cards) for cards in drawn(board).values()] == [13] * 4 + [0] * 7

    # The solver's moves are not the player's, so a retry goes back to where they began.
    page.get_by_role("button", name="Retry from").click()
    page.wait_for_url(GAME_PAGE)
    assert Table(page).cards() == piles_after("russian", LOST_SEED, LOST_LINE[:10])


def test_a_retry_from_the_losing_move_starts_before_it_and_redo_plays_it_again(sit):
    table = sit("russian", LOST_SEED).skip(LOST_LINE)
    page = open_review(table)

    page.get_by_role("button", name="The move that lost it").click()
    page.wait_for_load_state("networkidle")
    page.get_by_role("button", name="Retry from here").click()
    page.wait_for_url(GAME_PAGE)
    assert Table(page).cards() == piles_after("russian", LOST_SEED, LOST_LINE[:10])

    table.press("Redo")
    assert table.settle(13).cards() == piles_after("russian", LOST_SEED, LOST_LINE)


def test_a_retry_while_the_review_is_still_being_made_takes_back_nothing(sit):
    table = sit("russian", LOST_SEED).skip(LOST_LINE)
    table.page.route("**/api/**/review", lambda route: route.fulfill(status=202, json={"version": len(LOST_LINE)}))
    page = open_review(table)
    expect(page.locator(".review-verdict")).to_contain_text("Still working")

    page.get_by_role("button", name="Retry from here").click()

    page.wait_for_url(GAME_PAGE)
    assert Table(page).cards() == piles_after("russian", LOST_SEED, LOST_LINE)


@pytest.mark.parametrize(
    ("undecided", "heading", "note"),
    [
        ({"first_lost": 12}, "Lost between moves 11 and 12", "No. The game was lost between moves 11 and 12."),
        ({"first_lost": None, "verdict": "unknown"}, "Too close to call", "win from the position after move 10."),
    ],
)
def test_where_no_move_can_be_blamed_the_last_win_found_is_still_offered(sit, undecided, heading, note):
    """The server's own review, less what a harder game would have left undecided."""

    def blur(route):
        answer = route.fetch()
        route.fulfill(response=answer, json=answer.json() | undecided | {"losing_move_index": None})

    table = sit("russian", LOST_SEED).skip(LOST_LINE)
    table.page.route("**/analysis", blur)
    table.press("Menu")
    table.press("Can I still win?")
    table.expect_note(note)

    page = open_review(table)
    expect(page.get_by_role("heading", name=heading)).to_be_visible()
    expect(page.get_by_role("button", name="The move that lost it")).to_have_count(0)
    page.get_by_role("button", name="The computer’s way").click()
    assert drawn(page.locator(".replay-board")) == piles_after("russian", LOST_SEED, LOST_LINE[:10])


def test_a_review_of_a_win_shows_where_moves_were_spent(sit):
    seed, line = known_win("russian", 3)
    table = sit("russian", seed).skip(line)
    table.expect_verdict("Win confirmed")
    table.press("Menu")
    assert table.page.get_by_role("button", name="Can I still win?").count() == 0
    table.press("Close the menu")
    table.page.get_by_role("link", name="Review", exact=True).click()
    page = table.page

    expect(page.get_by_role("heading", name=f"Won in {len(line)} moves")).to_be_visible()
    detours = page.get_by_role("button", name=re.compile(r"\d+ extra"))
    expect(detours.last).to_be_visible()
    first_move = int(re.search(r"\d+", detours.last.inner_text()).group())
    detours.last.click()
    expect(page.locator(".replay-marks .detour")).to_have_count(detours.count())
    assert drawn(page.locator(".replay-board")) == piles_after("russian", seed, line[: first_move - 1])
