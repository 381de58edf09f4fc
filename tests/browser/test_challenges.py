import time

from playwright.sync_api import expect

from tests.support import clock
from tests.support.deals import known_win
from tests.support.server import Server

from .support import PHONE, Table

LINE = list(known_win()[1])


def start(page, nickname):
    page.get_by_label("Your nickname").fill(nickname)
    page.get_by_role("button", name="Start my game").click()
    page.wait_for_url("**/games/*")
    return Table(page)


def test_two_guests_settle_a_challenge_hours_apart(tmp_path, visit, axe):
    with Server(tmp_path) as server:
        server.python("plant_stock()")
        ann = visit(f"{server.url}/challenges", **PHONE)
        ann.get_by_text("Level, deadline and scoring").click()
        ann.get_by_label("It is for").select_option("2")
        axe(ann)
        ann.get_by_role("button", name="Make the challenge").dblclick()
        link = ann.locator(".copyable code").inner_text()
        start(ann, "Ann").hurry(LINE)
        expect(ann.get_by_text("Now see who can beat that")).to_be_visible()
        ann.goto("about:blank")

        server.stop()
        server.env["TEST_CLOCK"] = clock.reading(time.time() + 5 * 3600)
        server.start()
        ben = visit(link, **PHONE)
        expect(ben.locator(".challenge-line")).to_contain_text(f"Ann (guest) won in {len(LINE)} moves. Beat that by")
        axe(ben)
        table = start(ben, "Ben")
        expect(ben.locator(".ghosts")).to_contain_text("Ann (guest)")
        table.hurry(LINE[:10])
        ben.goto(link)
        ben.on("dialog", lambda dialog: dialog.accept())
        ben.get_by_role("button", name="Give up").click()
        expect(ben.locator(".challenge-reels h3")).to_have_text(["1st Ann (guest)", "2nd Ben (guest)"])
        expect(ben.get_by_role("button", name="Challenge back")).to_be_visible()

        ann.goto(f"{server.url}/challenges")
        expect(ann.get_by_role("row", name="Ben (guest) 1 0 0")).to_be_visible()
        expect(ann.locator(".rows li")).to_have_count(1)
        expect(ann.locator("[data-unread]")).to_have_text("1")
        ann.get_by_role("link", name="Inbox").click()
        expect(ann.get_by_text("challenge has ended")).to_be_visible()
        expect(ann.locator("[data-unread]")).to_be_hidden()
