import json
import re

import pytest
from playwright.sync_api import expect

from games.engine import VARIANTS, finish, legal_moves, still_unseen
from tests.support.api import until
from tests.support.deals import known_win

from .deals import WINS, first_position
from .support import PHONE, Table, piles_after

THE_DAILY = (
    "from dailies.models import Daily; from leaderboard.services import results; "
    "from tests.support.results import plant_players, plant_wins; "
    f"daily = Daily.objects.get(variant='purple', contest__deal__seed={known_win('purple')[0]!r})"
)


def clears_up(rules, position):
    return finish(rules, position, still_unseen(position), legal_moves(rules, position))


def test_a_guest_wins_the_russian_daily_by_dragging_and_sees_the_rank_it_would_take(sit, axe):
    table = sit("russian", permissions=["clipboard-read", "clipboard-write"])
    seed, line = known_win("russian")
    assert table.cards() == piles_after("russian", seed)

    table.page.locator(".table-verdict").evaluate("""verdict => {
        window.verdicts = [];
        const note = ([change]) => verdicts.push(change.addedNodes[0].textContent);
        new MutationObserver(note).observe(verdict, {childList: true, subtree: true});
    }""")

    table.play(line, "drag", finish=True)

    table.expect_verdict(re.compile(r"You’d be \d+\w\w (of \d+|so far)"))
    assert table.page.evaluate("verdicts[0]") == "Checking…"
    result = table.page.get_by_role("region", name="Your result")
    expect(result).to_contain_text("level with the computer’s best")
    expect(result.get_by_role("link", name="Create an account")).to_be_visible()
    axe(table.page)

    table.press("Copy result")
    expect(result.get_by_role("button", name="Copied")).to_be_visible()
    shared = table.page.evaluate("navigator.clipboard.readText()").splitlines()
    assert re.fullmatch(r"Samesuit · Russian Solitaire · [\d-]{10}", shared[0])
    assert re.fullmatch(rf"{len(line)} moves · level with the computer’s best · [\d:]+", shared[2])
    assert shared[1::2] == ["⭐" * 5, table.page.url]

    table.press("Try for fewer moves")
    assert table.settle(table.version + 1).cards() == piles_after("russian", seed)
    expect(result).to_be_hidden()


def test_an_account_wins_the_purple_daily_by_taps_on_a_phone_and_sees_its_rank_as_it_changes(visit, table_server):
    token = table_server.api.account().token
    session = table_server.python(
        "from django.test import Client; from players.tokens import find\n"
        f"client = Client(); client.force_login(find({token!r}).user); print(client.session.session_key)"
    )
    cookie = {"name": "sessionid", "value": session.strip(), "url": table_server.url}
    table = Table(visit(f"{table_server.url}/play/purple/daily", storage_state={"cookies": [cookie]}, **PHONE))
    # These taps come faster than a person's, so the player has first studied the cards.
    table_server.python(
        "from datetime import timedelta; from django.db.models import F; from players.tokens import find\n"
        f"find({token!r}).user.games.update(started_at=F('started_at') - timedelta(minutes=2))"
    )

    table.play(known_win("purple")[1], "tap", finish=True)

    table.expect_verdict("You’re 1st so far")
    gains = ["100 points", "1 day in a row", "1 of 2 today", "Personal best"]
    expect(table.page.locator(".result-gains li:visible")).to_have_text(gains)
    expect(table.page.get_by_role("link", name="Next: Russian Solitaire")).to_be_in_viewport(ratio=1)
    expect(table.page.get_by_role("link", name="Create an account")).to_be_hidden()

    setting = f"{THE_DAILY}; from players.tokens import find; player = find({token!r}).user; "
    table_server.python(f"{setting}plant_wins(daily, dict(zip(plant_players('quicker', 'slower'), (1, 900))))")
    table.page.reload()
    table.expect_verdict("You’re 2nd of 3")
    expect(table.page.locator(".result-medal")).to_be_visible()
    expect(table.page.get_by_text("Fewer moves than 50% of the other winners.")).to_be_visible()
    assert "🥈 2nd place" in table.page.locator("[data-part=share-text]").text_content()

    table_server.python(f"{setting}results.void(player_id=player.pk, daily=daily)")
    table.page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    table.expect_verdict("Not ranked: staff voided this result")
    expect(table.page.locator(".result-medal, [data-gain=points]").filter(visible=True)).to_have_count(0)
    assert "place" not in table.page.locator("[data-part=share-text]").text_content()


def test_par_that_arrives_after_the_result_reaches_the_bar_the_result_and_a_phones_share_sheet(visit, table_server):
    page, (seed, line) = visit(f"{table_server.url}/healthz", **PHONE), WINS["russian"]
    sockets, claims = [], []

    def without_par(text):
        return re.sub(r'"par": ?\d+', '"par": null', text)

    def relay(socket):
        def pass_on(frame):
            claims.extend([frame] if json.loads(frame)["type"] == "claim" else [])
            socket.send(without_par(frame))

        sockets.append(socket)
        socket.connect_to_server().on_message(pass_on)

    page.route_web_socket("**/ws/**", relay)
    page.route("**/api/**", lambda route: route.fulfill(response=(got := route.fetch()), body=without_par(got.text())))
    page.add_init_script("navigator.share = async ({text}) => { window.shared = text }")
    page.goto(f"{table_server.url}/play/russian?seed={seed}")
    table = Table(page).skip(line)
    table.expect_verdict("Win confirmed")
    table.skip(["undo", line[-1]]).expect_verdict("Win confirmed")
    until(lambda: page.wait_for_timeout(20) or len(claims) > 1)
    expect(page.locator("[data-part=par]")).to_have_text("–")

    # The server tells of par once for each win, the earliest last.
    for frame in reversed(claims):
        sockets[-1].send(frame)

    expect(page.locator("[data-figure=par], [data-part=par]")).to_have_text([str(len(line))] * 2)
    table.press("Share")
    table.expect_verdict("Win confirmed")
    assert "level with the computer’s best" in page.evaluate("shared")


def test_scorpion_is_won_by_the_keyboard_alone(sit):
    seed, line = WINS["scorpion"]
    table = sit("scorpion", seed, **PHONE)

    table.play(line, "keys")

    table.expect_verdict("Win confirmed")


@pytest.mark.parametrize("variant", [key for key in VARIANTS if key not in ("russian", "purple", "scorpion")])
def test_every_other_variant_is_won_by_keys_that_all_come_before_the_first_answer(sit, variant):
    seed = WINS[variant][0]
    line, _ = first_position(variant, clears_up)
    table = sit(variant, seed, **PHONE)

    assert table.hurry(line).cards() == piles_after(variant, seed, line)
    table.page.keyboard.press("a")

    table.expect_verdict("Win confirmed")
    expect(table.page.get_by_role("region", name="Your result")).to_be_focused()
