"""A newcomer on a phone wins one ladder game and resigns the next."""

import re

from playwright.sync_api import expect

from tests.support.deals import known_win
from tests.support.server import Server

from .support import PHONE, Table


def test_a_guest_wins_pauses_and_resigns(visit, axe, tmp_path):
    seed, line = known_win("russian")
    with Server(tmp_path) as server:
        server.python(f"from tests.support.ladder import plant_measured; plant_measured(seed={seed!r}, line={line})")
        page = visit(f"{server.url}/ladder/russian", **PHONE)
        page.get_by_role("button", name="Play a rated game").click()
        page.wait_for_url("**/games/*")
        table = Table(page)
        expect(page.get_by_role("button", name="Undo")).to_be_hidden()
        table.play(line, finish=True)
        expect(page.locator(".table-verdict")).to_have_text(re.compile(r"Rating 1\d+ \(\+\d+\)"))

        page.get_by_role("link", name="Next ladder game").click()
        page.get_by_role("button", name="Play the next game").click()
        page.wait_for_url("**/games/*")
        address = Table(page).page.url
        page.get_by_role("button", name="Menu").click()
        page.get_by_role("link", name="Resign…").click()
        page.get_by_role("dialog").get_by_role("button", name="Resign").click()
        expect(page.get_by_role("row", name="Resigned")).to_be_visible()
        axe(page)
        assert page.evaluate("document.documentElement.scrollWidth") <= 360

        page.goto(address)
        expect(page.locator(".table-note")).to_contain_text("You resigned this game. Rating")
