"""A daily on two web processes that share PostgreSQL and Redis, through dropped connections and the turn of the day."""

import re
from contextlib import ExitStack
from datetime import UTC, datetime, timedelta
from email.utils import parsedate_to_datetime
from types import SimpleNamespace

import pytest
from playwright.sync_api import expect

from dailies.models import midnight
from tests.support import clock
from tests.support.api import PASSWORD, Api, until
from tests.support.api import expect as answer
from tests.support.deals import known_win
from tests.support.server import Server

from .relay import Relay
from .support import PHONE, Table, piles_after

SEED, LINE = known_win("scorpion")
NEXT_SEED, NEXT_LINE = known_win("scorpion", 1)
TODAY = datetime.now(UTC).date()
TOMORROW = TODAY + timedelta(days=1)
MIDNIGHT = midnight(TOMORROW)


@pytest.fixture
def site(tmp_path):
    """`set_time(page, moment)` moves the clocks of the page, both web processes, the workers and beat."""
    clocks = clock.Movable(tmp_path, (MIDNIGHT - timedelta(hours=1)).timestamp())
    with ExitStack() as stack:
        first = stack.enter_context(Server(tmp_path / "first", **clocks.env))
        shared = {name: first.env[name] for name in ("DATABASE_URL", "REDIS_URL", "SECRET_KEY")}
        second = stack.enter_context(Server(tmp_path / "second", parts=(), **shared, **clocks.env))
        first.python("plant_daily('scorpion'); plant_daily('scorpion', 1, days_ago=-1)")

        def set_time(page, moment):
            clocks.move_to(moment.timestamp())
            page.clock.set_system_time(moment)
            until(lambda: min(time_on(first), time_on(second)) >= moment)

        yield SimpleNamespace(first=first, second=second, set_time=set_time)


def time_on(server):
    return parsedate_to_datetime(server.api.http.get("/healthz").headers["Date"])


def winners(server, date):
    return [row["player"] for row in answer(server.api.get(f"/leaderboards/scorpion/{date}"), 200)["results"]]


def test_a_player_loses_no_move_is_told_the_truth_and_gets_the_new_daily(site, visit):
    first, second = site.first, site.second
    ada, ben = first.api.account("Ada"), second.api.account("Ben")

    with Relay(first.port) as network:

        def drop():
            network.port = None
            network.cut()

        page = visit(f"{network.url}/account/sign-in?next=/play/scorpion/daily", **PHONE)
        page.locator("[name=username]").fill("Ada")
        page.locator("[name=password]").fill(PASSWORD)
        page.keyboard.press("Enter")
        page.wait_for_url(f"{network.url}/play/scorpion/daily")
        table = Table(page).play(LINE[:3], "tap")
        game, bens = f"/games/{ada.start('scorpion')['id']}", ben.start("scorpion")

        # The page allows for a device whose clock is wrong, so it must hear the server's again after the jump.
        site.set_time(page, MIDNIGHT - timedelta(minutes=10))
        page.reload()
        table.settle(3).expect_note("A win after that is not ranked.")
        assert ben.decided(ben.submit(bens, LINE))["ranked"]

        # The first process stores a move, but the connection drops before the answer.
        network.loses_answers = True
        table.drag(LINE[3])
        until(lambda: answer(ada.get(game), 200)["version"] == 4)
        drop()
        table.expect_note("Your last move is not saved yet.")

        # It comes back on the second. That move counts once, and moves on the first reach the page through Redis.
        network.loses_answers, network.port = False, second.port
        assert (table.settle(4).version, table.cards()) == (4, piles_after("scorpion", SEED, LINE[:4]))
        table.play(LINE[4:6], "tap")
        ada.play(answer(ada.get(game), 200), LINE[6:-1])
        assert table.settle(len(LINE) - 1).cards() == piles_after("scorpion", SEED, LINE[:-1])

        # Midnight passes with the connection down and one move to go.
        drop()
        table.expect_note("Reconnecting")
        site.set_time(page, MIDNIGHT - timedelta(seconds=2))
        table.expect_note("This daily has closed. You can finish it")
        page.wait_for_url(network.url + game)
        until(lambda: min(time_on(first), time_on(second)) >= MIDNIGHT)

        network.port = second.port
        expect(page.get_by_text("Reconnecting")).to_be_hidden()
        table.play(LINE[-1:], "drag")
        expect(page.locator('.table-result[data-status="verified"]')).to_contain_text(re.compile("not ranked", re.I))
        for server in first, second:
            history = answer(Api(server.api.http, ada.token).get(f"{game}/actions", size=100), 200)["results"]
            assert [entry["action"] for entry in history] == list(LINE)
            assert winners(server, TODAY) == ["Ben"]

        page.goto(f"{network.url}/play/scorpion/daily")
        assert Table(page).play(NEXT_LINE[:1], "tap").cards() == piles_after("scorpion", NEXT_SEED, NEXT_LINE[:1])
        new = ada.start("scorpion")
        assert (new["daily"], new["version"], new["seed"]) == (str(TOMORROW), 1, None)
        assert winners(first, "today") == []

    assert "Traceback" not in first.log + second.log
