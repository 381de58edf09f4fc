"""Hints, reviews and exercises on the cards seen. The solver's estimates may change, so these ask it what they are."""

import re

from playwright.sync_api import expect

from games.engine.actions import State
from tests.games.test_dead_ends import DEAD
from tests.support.deals import known_win

from .deals import LOST_LINE, LOST_SEED, WINS
from .support import PHONE, Table, drawn, parse, piles_after
from .test_table_solver import open_review


def latest(page, question=""):
    api = f"{page.evaluate('location.origin')}/api/v1/games"
    return page.request.get(f"{api}/{page.request.get(api).json()['results'][0]['id']}{question}").json()


def arrows(root):
    return root.locator(".arrow").evaluate_all("all => all.map(arrow => [arrow.classList[1], arrow.dataset.move])")


def test_a_hint_has_an_arrow_a_chance_and_a_reason_and_says_when_it_is_slow(sit):
    seed, line = WINS["russian"]
    table = sit("russian", seed).skip(line[:2])
    page = table.page
    page.route("**/chances", lambda route: route.fulfill(status=202, json={"version": 2}))

    table.press("Hint")
    table.expect_note("Still working")
    page.unroute("**/chances")
    table.expect_note(re.compile(r"\w[♣♦♥♠] (onto|to) .+Chance to win: \d+%", re.DOTALL))
    hint = latest(page, "/chances")["hint"]
    table.expect_note(re.compile(hint["reason"].split()[0], re.IGNORECASE))
    assert arrows(page) == [["hint", hint["move"]]]

    table.press("Play it")
    assert table.settle(3).cards() == piles_after("russian", seed, [*line[:2], hint["move"]])
    assert arrows(page) == []


def test_a_review_points_out_each_mistake_and_sets_it_again_without_touching_the_game(sit, axe):
    table = sit("russian", LOST_SEED, **PHONE).skip(LOST_LINE)
    page = open_review(table)
    expect(page.locator(".review")).to_have_attribute("data-done", "true")
    review, game = latest(page, "/review"), latest(page)
    mistakes = review["mistakes"]
    first = mistakes[0]
    position = piles_after("russian", LOST_SEED, LOST_LINE[: first["index"]])

    expect(page.locator(".review-score")).to_have_text(f"{int(review['accuracy'])}% accuracy")
    expect(page.locator(".chart-dots .mistake")).to_have_count(len(mistakes))
    assert drawn(page.locator(".replay-board")) == position
    assert arrows(page.locator(".replay")) == [["bad", first["move"]], ["good", first["better"]]]

    page.get_by_role("button", name="Learn from your mistakes").click()
    learn = page.get_by_role("dialog")
    assert drawn(learn.locator(".learn-piles")) == position
    assert arrows(learn) == [["bad", first["move"]]]
    axe(page)
    table.keys(first["move"])
    expect(learn).to_contain_text("That is the move you played")
    source, target, count = parse(first["better"])
    card = learn.locator(f"[data-pile={source}] > *").nth(-count)
    card.drag_to(learn.locator(f"[data-pile={target}] > *").last)
    expect(learn).to_contain_text("Good move!")
    for _ in mistakes[1:]:
        learn.get_by_role("button", name="Next").press("Enter")
        learn.get_by_role("button", name="Show me").press("Enter")
    learn.get_by_role("button", name="Done").press("Enter")

    expect(learn).to_be_hidden()
    assert latest(page) == game


def test_a_dead_game_says_so_once_a_worker_has_found_it_stuck(sit, table_server):
    table = sit("klondike-1", "1").skip(["draw"])
    state = State(1, DEAD, (*DEAD.hidden, 0), moves=1, last_move="draw").encode()
    planting = f"Action.objects.filter(game={latest(table.page)['id']!r}).update(state={state!r})"
    table_server.python(f"from games.models import Action; {planting}")

    assert table.play_elsewhere(["draw"])["status"] == "playing"

    table.expect_note("No way forward.")


def test_the_table_says_why_a_game_cannot_go_on_and_leads_to_one_that_replaced_it(sit, table_server):
    seed, line = WINS["russian"]
    table = sit("russian", seed).skip(line[:2])
    page, notices = table.page, table.page.locator(".table-notices")
    game = f"from games.models import *; game = Game.objects.filter(pk='{latest(page)['id']}')"
    undo = page.get_by_role("button", name="Undo")

    table_server.python(f"{game}; game[0].actions.filter(version=2).update(version=20_000)")
    page.reload()
    table.expect_note("can take no more")
    expect(undo).to_have_count(0)

    page.goto(f"{table_server.url}/play/russian?seed={LOST_SEED}")
    table.settle().skip(LOST_LINE[:1])
    other = latest(page)["id"]
    token = next(cookie["value"] for cookie in page.context.cookies() if "csrf" in cookie["name"])
    assert page.request.post(f"{table_server.url}/api/v1/games/{other}/resign", headers={"X-CSRFToken": token}).ok
    table.expect_note("You resigned this game.")
    expect(undo).to_have_count(0)

    page.goto(f"{table_server.url}/play/russian?seed=1")
    table.settle()
    table_server.python(f"{game}; Game.objects.filter(pk='{latest(page)['id']}').update(replaced_by='{other}')")
    page.reload()
    page.wait_for_url(f"**/games/{other}")
    expect(notices).to_contain_text("You resigned this game.", use_inner_text=True)


def test_a_daily_waits_for_start_then_shows_my_moves_and_says_once_what_an_undo_costs(visit, table_server, axe):
    (seed, line), page = known_win("russian"), visit(f"{table_server.url}/play/russian/daily", **PHONE)
    expect(page.get_by_role("button", name="Start", exact=True)).to_be_focused()
    expect(page.locator(".table-start-piles .piece")).to_have_count(52)
    assert {card for pile in drawn(page.locator(".table-start-piles")).values() for card in pile} == {""}
    assert page.request.get(f"{table_server.url}/api/v1/games").status == 401
    axe(page)

    table = Table(page)
    expect(page.get_by_text("Undo is free")).to_be_hidden()
    table.press("My moves")
    piles, legal = piles_after("russian", seed), map(parse, latest(page)["legal_moves"])
    assert set(table.marked("movable")) == {piles[source][-count] for source, _, count in legal}

    table.skip(line[:1]).skip(line[1:2]).press("Undo")
    assert table.marked("movable") == []
    table.expect_note("No undo leaderboard")
    assert latest(page)["version"] == 2
    table.press("Undo anyway")
    assert table.settle(3).cards() == piles_after("russian", seed, line[:1])
    expect(page.get_by_role("log")).to_contain_text(re.compile(r"Took back 1 move: \w+ of \w+"))

    page.reload()
    table.settle().page.keyboard.press("?")
    expect(page.locator(".table-keys")).to_be_visible()
