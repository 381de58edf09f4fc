import re
import signal
from datetime import datetime
from zoneinfo import ZoneInfo

from playwright.sync_api import expect

from tests.support import api
from tests.support.api import until
from tests.support.server import Server
from tests.support.tournaments import game_of, nicknamed, play, schedule, table, winning_line

from .support import PHONE, Table

# With deals of every level in the supply, the server has none to search for.
START_NOW = """
from competitions.tournaments.models import Tournament
for number in range(4):
    plant_stock(number=number)
for number, level in enumerate(["easy", "hard", "expert"] * 2):
    plant_stock(seed=f"spare{number}", line=["draw"], difficulty=level)
Tournament.objects.update(starts_at=datetime.now(UTC) + timedelta(seconds=2), due_at=datetime.now(UTC))
"""


def test_twelve_play_three_rounds_to_the_podium_through_a_crash(tmp_path, visit, axe):
    with Server(tmp_path) as server:
        ada = server.api.account("Ada")
        bob, *others = (nicknamed(server.api, name) for name in ["Bob", *(f"Player {each}" for each in range(9))])
        path = schedule(ada, bob, *others, rounds=3, pause=2, level="medium", seconds_ahead=2 * 3600)

        page = visit(server.url + path, **PHONE, timezone_id="Asia/Tokyo", locale="en-GB")
        start = datetime.fromisoformat(api.expect(ada.get(path), 200)["starts_at"]).astimezone(ZoneInfo("Asia/Tokyo"))
        expect(page.locator("#clock local-time")).to_contain_text(f"{start:%H:%M}")
        # The browser's clock is hours from the server's.
        expect(page.get_by_role("timer")).to_contain_text(re.compile(r"1:5[789]:\d\d$"))
        page.get_by_label("Your nickname").fill("Zoe")
        page.get_by_role("button", name="Join the tournament").tap()
        expect(page.get_by_text("You are in.")).to_be_visible()
        projector = visit(f"{server.url}{path}/projector")
        expect(projector.get_by_text("12 players entered")).to_be_visible()
        server.python(START_NOW)

        tables = []
        for number in (1, 2, 3):
            until(lambda number=number: api.expect(ada.get(path), 200)["round"] == number)
            line = winning_line(game_of(ada, path))
            page.wait_for_url(lambda url: "/games/" in url and url not in tables)
            tables.append(page.url)
            zoe = Table(page)
            play(ada, path)
            for other in others:
                play(other, path, 1, resign=True)
            zoe.hurry(line[:4])
            if number == 2:
                server.stop(signal.SIGKILL)
                zoe.expect_note("No connection")
                server.start()
                expect(page.get_by_text("No connection")).to_be_hidden()
            zoe.hurry(line[4:8])
            if number < 3:
                zoe.press("Menu")
                page.get_by_role("link", name="Standings, or give up").tap()
                page.get_by_role("button", name=f"Give up round {number}").tap()
                page.get_by_role("button", name="Give up", exact=True).tap()
                expect(page.get_by_text(f"to the table for round {number + 1}")).to_be_visible()
            else:
                # Times are compared in whole seconds, and Zoe is to come second.
                page.wait_for_timeout(1000)
                zoe.hurry(line[8:])
                expect(page.locator(".table-result")).to_have_attribute("data-status", "verified")
            play(bob, path, 45, resign=True)

        page.wait_for_url(server.url + path)
        expect(page.get_by_text("You placed 3 of 12, with 31 points.")).to_be_visible()
        assert table(ada, path)[:3] == [("Ada", 1, 36), ("Bob (guest)", 2, 32), ("Zoe (guest)", 3, 31)]
        for screen in (page, projector):
            expect(screen.locator(".podium li")).to_contain_text(["Ada", "Bob", "Zoe"])
        axe(page)
        page.locator("tr.is-own a").nth(1).tap()
        expect(page.get_by_role("heading", name="Replay of Zoe")).to_be_visible()
        expect(page.get_by_label("Moves played")).to_have_attribute("max", "8")
