import re

from playwright.sync_api import expect

from tests.support.api import PASSWORD
from tests.support.deals import known_win
from tests.support.server import Server

from .support import PHONE, Table, drawn, piles_after


def sign_in(visit, server, name, path, **screen):
    page = visit(f"{server.url}/account/sign-in?next={path}", **screen)
    page.locator("[name=username]").fill(name)
    page.locator("[name=password]").fill(PASSWORD)
    page.locator("[name=password]").press("Enter")
    page.wait_for_url(server.url + path)
    return page


def test_a_held_win_says_why_and_staff_watch_it_and_release_it(visit, axe, tmp_path):
    seed, line = known_win("freecell")
    with Server(tmp_path) as server:
        eve = server.api.account("eve")
        server.python(
            "from players.models import Player; plant_daily('freecell')\n"
            f"Player.objects.create_superuser('sam', {PASSWORD!r})"
        )
        eve.decided(eve.play(eve.start("freecell"), [line[0], "undo", *line])["claim"])
        table = Table(sign_in(visit, server, "eve", "/play/freecell/daily", **PHONE))
        table.expect_verdict(re.compile("Held until staff .* faster than a person"))

        page = sign_in(visit, server, "sam", "/staff")
        axe(page)
        page.get_by_role("link", name="eve").click()
        page.get_by_role("button", name="Void my own result").click()
        expect(page.locator(".replay-caption")).to_contain_text("Move 0 of")
        for _ in range(2):
            page.get_by_role("button", name="One move on").click()
        expect(page.locator(".replay-caption")).to_contain_text(re.compile(r"Move 2 of \d+ at [\d.]+ s Undo"))
        assert drawn(page.locator(".replay-board")) == piles_after("freecell", seed)
        axe(page)
        # The moves came in one batch, so they take no time to play.
        page.get_by_role("button", name="Play", exact=True).click()
        expect(page.locator(".replay-caption")).to_contain_text(f"Move {len(line) + 2} of", timeout=30_000)

        page.get_by_role("button", name="Release").click()
        expect(page.get_by_text("Nothing is waiting")).to_be_visible()
        table.expect_verdict("You’re 1st so far")
