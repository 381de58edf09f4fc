import sys
from pathlib import Path

import pytest

from tests.support.api import until
from tests.support.deals import known_win
from tests.support.server import Server

from . import webdriver
from .support import piles_after

# Scorpion has the shortest wins, and a stock.
SEED, LINE = known_win("scorpion")
PAGES = (
    "/",
    "/practice",
    "/rules/scorpion",
    "/boards/scorpion",
    "/archive",
    "/races",
    "/tournaments",
    "/clubs",
    "/account/sign-up",
)

# The browser decodes its own screenshot. It measures the share of each card's rank and suit that is far from white.
INK = """async screenshot => {
    const image = await createImageBitmap(new Blob([Uint8Array.from(atob(screenshot), byte => byte.charCodeAt())]));
    const canvas = Object.assign(document.createElement("canvas"), {width: innerWidth, height: innerHeight});
    const context = canvas.getContext("2d");
    context.drawImage(image, 0, 0, innerWidth, innerHeight);
    return [...document.querySelectorAll(".table-piles [data-pile^=t] playing-card[name]")].map(card => {
        const {left, top, width} = card.getBoundingClientRect();
        const {data} = context.getImageData(left + 0.08 * width, top + 0.05 * width, 0.5 * width, 0.2 * width);
        const inked = data.filter((_, at) => at % 4 === 0 && Math.min(...data.subarray(at, at + 3)) < 150);
        return inked.length / (data.length / 4);
    });
}"""
HIDE_ART = "hide => document.querySelectorAll('playing-card use').forEach(use => use.style.opacity = hide ? 0 : '')"
# A module is no valid script of the older kind.
BREAK_A_SCRIPT = """() => {
    const {src} = document.querySelector("script[type=module][src]");
    document.head.append(Object.assign(document.createElement("script"), {src}));
}"""


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    command = sys.executable, str(Path(__file__).with_name("watched.py"))
    with Server(tmp_path_factory.mktemp("watched"), command=command) as server:
        server.python("plant_daily('scorpion'); plant_daily('russian')")
        yield server


@pytest.fixture(params=[webdriver.firefox, webdriver.webkit], ids=["firefox", "webkit"])
def page(request, tmp_path):
    with request.param(tmp_path) as page:
        page.driver.set_window_size(560, 760)
        until(lambda: page.evaluate("() => innerWidth") <= 560)
        yield page
        # pytest shows this only for a test that failed.
        print(page.evaluate("() => document.body.innerText"), *page.faults(), sep="\n")


def legible_cards(page):
    """How many cards in the columns show ink on white in their corner, by the pixels on the screen."""
    return sum(0.1 < share < 0.7 for share in page.evaluate(INK, page.screenshot()))


def test_a_daily_is_drawn_and_won_by_drags_and_taps_and_no_page_has_an_error(site, page):
    page.driver.get(f"{site.url}/play/scorpion/daily")
    table = webdriver.WebDriverTable(page)
    dealt = piles_after("scorpion", SEED)
    assert table.cards() == dealt

    face_up = sum(bool(card) for pile in dealt.values() for card in pile)
    until(lambda: legible_cards(page) == face_up, pause=0.2)
    page.evaluate(HIDE_ART, True)
    until(lambda: legible_cards(page) == 0, pause=0.2)
    page.evaluate(HIDE_ART, False)

    assert table.play(LINE[:3], "drag").cards() == piles_after("scorpion", SEED, LINE[:3])
    table.play(LINE[3:], "tap", finish=True)
    page.shown('.table-result[data-status="verified"]')

    for path in PAGES:
        page.driver.get(site.url + path)
        page.shown("main h1")
        assert page.evaluate("() => document.documentElement.scrollWidth <= innerWidth"), path
    assert page.faults() == []

    # This shows that a fault would have been noticed.
    page.evaluate(BREAK_A_SCRIPT)
    until(lambda: "import" in str(page.faults()).lower())
