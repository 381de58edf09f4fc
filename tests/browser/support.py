"""Screens to visit with, a watch for faults, and a player's hands on the table."""

import math
import os
import re
import time
from functools import cached_property
from pathlib import Path
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from games.engine import VARIANTS, deal, parse_move, replay

ROOT = Path(__file__).resolve().parents[2]
# Only keeps a failure from hanging. The first question to a solver waits for it to compile.
PATIENCE_MS = 90_000
# A little more than the table's own.
DOUBLE_TAP_PX, DOUBLE_TAP_SECONDS = 26, 0.32

DESKTOP = {"viewport": {"width": 1280, "height": 800}}
PHONE = {"viewport": {"width": 360, "height": 640}, "has_touch": True, "is_mobile": True}
LANDSCAPE = PHONE | {"viewport": {"width": 640, "height": 360}}


def lacking(what):
    """CI has everything, so a skip there would hide a broken install."""
    (pytest.fail if os.environ.get("CI") else pytest.skip)(f"browser tests need {what}")


class Watch:
    """Collects script errors, breaches of the Content-Security-Policy and requests to other hosts."""

    # The browser logs every refusal and every lost connection, and tests bring about both.
    NETWORK = re.compile("Failed to load resource|WebSocket connection to")

    def __init__(self):
        self.faults = []

    def follow(self, page, url):
        def asked(request):
            if urlsplit(request.url).netloc != urlsplit(url).netloc:
                self.faults.append(f"asked another host: {request.url}")

        def logged(message):
            if message.type == "error" and not self.NETWORK.search(message.text):
                self.faults.append(message.text)

        page.on("pageerror", lambda error: self.faults.append(error.stack))
        page.on("console", logged)
        page.on("request", asked)
        page.on("websocket", asked)


def parse(move):
    """A move's source, target and number of cards."""
    source, target, count = re.fullmatch(r"(\w+)-(\w+)(?::(\d+))?", move).groups()
    return source, target, int(count or 1)


_SETTLED = """([version, patience]) => new Promise((resolve, reject) => {
    const table = document.querySelector(".table");
    const check = () => {
        if (table.dataset.settled !== "true" || Number(table.dataset.version) < version) return;
        watcher.disconnect();
        clearTimeout(timer);
        resolve({version: Number(table.dataset.version), finish: !table.querySelector(".table-finish").hidden});
    };
    const watcher = new MutationObserver(check);
    const timer = setTimeout(() => reject(new Error(`Not at version ${version}: ${table.innerText}`)), patience);
    watcher.observe(table, {attributes: true});
    check();
})"""

_POINTS = """spots => spots.map(([pile, count]) => {
    const nodes = [...document.querySelector(`.table [data-pile=${pile === "f" ? "f1" : pile}]`).children];
    const box = nodes.at(-count).getBoundingClientRect();
    return {x: box.x + box.width / 2, y: box.y + Math.min(box.height, box.width) / 2, empty: nodes.length === 1};
})"""


_TYPE = """keys => keys.forEach(key => document.activeElement.dispatchEvent(
    new KeyboardEvent("keydown", {key: key === "Space" ? " " : key, bubbles: true, cancelable: true})
))"""


class Table:
    """The table on a page, played as a person would: by `drag`, `tap` or `keys`."""

    def __init__(self, page):
        self.page = page
        self._last_tap = (0, 0), 0
        self._start()
        self.settle()

    def _start(self):
        start = self.page.locator(".table-start button")
        self.page.locator(".table[data-settled], .table-start:visible").first.wait_for(state="attached")
        if start.is_visible():
            start.press("Enter")

    def settle(self, version=0):
        """Wait until the table shows what the server has, at this version or a later one."""
        state = self.page.evaluate(_SETTLED, [version, PATIENCE_MS])
        self.version, self.offers_finish = state["version"], state["finish"]
        return self

    def play(self, line, by="keys", *, finish=False):
        """With `finish`, that button plays the rest of the line as soon as the table offers it."""
        for move in line:
            if finish and self.offers_finish:
                self.press("Finish")
                return self.settle(self.version + 1)
            before = self.version
            getattr(self, by)(move)
            self.settle(before + 1)
        return self

    def hurry(self, line):
        """Fire the keys of every move at once, from inside the page. The table has to queue them."""
        self.fire_keys(line)
        return self.settle(self.version + len(line))

    def fire_keys(self, line):
        """No answer from the server can come between two of them."""
        self.page.evaluate(_TYPE, [key for move in line for key in self._keys(move)])

    def play_elsewhere(self, actions):
        """Apply actions to the visitor's latest game through the API, as another device of theirs would."""
        api = f"{self.page.evaluate('location.origin')}/api/v1"
        name = self.page.get_attribute('meta[name="csrf-cookie"]', "content")
        token = next(cookie["value"] for cookie in self.page.context.cookies() if cookie["name"] == name)
        game = self.page.request.get(f"{api}/games").json()["results"][0]
        batch = {"version": game["version"], "actions": list(actions)}
        answer = self.page.request.post(f"{api}/games/{game['id']}/actions", data=batch, headers={"X-CSRFToken": token})
        assert answer.ok, answer.text()
        return answer.json()

    def skip(self, line):
        """Get to a later position at once."""
        return self.settle(self.play_elsewhere(line)["version"])

    def drag(self, move, *, miss=0):
        """`miss` lets go that many pixels to the right of the target's middle."""
        if move == "draw":
            return self.page.mouse.click(*self.point("s"))
        source, target, count = parse(move)
        start, end = self.page.evaluate(_POINTS, [[source, count], [target, 1]])
        return self._drag_between((start["x"], start["y"]), (end["x"] + miss, end["y"]))

    def _drag_between(self, start, end):
        mouse = self.page.mouse
        mouse.move(*start)
        mouse.down()
        mouse.move(*end)
        mouse.up()

    def tap(self, move):
        """A tap on the card, and on the target if the table asks. An empty column or cell is tapped first."""
        if move == "draw":
            return self.touch("s")
        source, target, count = parse(move)
        start, end = self.page.evaluate(_POINTS, [[source, count], [target, 1]])
        before = self.version
        first, second = (end, start) if end["empty"] and target != "f" else (start, end)
        self._tap_once(first["x"], first["y"])
        if self.settle().version == before:
            self._tap_once(second["x"], second["y"])
        return None

    def keys(self, move):
        for key in self._keys(move):
            self.page.keyboard.press(key)

    def _keys(self, move):
        if move == "draw":
            return ["d"]
        source, target, count = parse(move)
        if target.startswith("c"):
            return [*self._keys_to(target), "Enter", source[-1]]
        pick = [*self._keys_to(source), *["ArrowUp"] * (count - 1)]
        return [*pick, "f"] if target == "f" else [*pick, "Space", target[-1]]

    def _keys_to(self, pile):
        if pile[0] in "tw":
            return [pile[-1]]
        return ["1", *["ArrowLeft"] * (self._piles.index("t1") - self._piles.index(pile))]

    @cached_property
    def _piles(self):
        return list(self.cards())

    def point(self, pile, count=1):
        """Where to press the card that is `count` from the top."""
        [point] = self.page.evaluate(_POINTS, [[pile, count]])
        return point["x"], point["y"]

    def touch(self, pile, count=1):
        self._tap_once(*self.point(pile, count))

    def _tap_once(self, x, y):
        """Slowly enough that two taps on one spot are no double tap."""
        point, when = self._last_tap
        if math.dist(point, (x, y)) < DOUBLE_TAP_PX:
            time.sleep(max(0, when + DOUBLE_TAP_SECONDS - time.monotonic()))
        self._press_at(x, y)
        self._last_tap = (x, y), time.monotonic()

    def _press_at(self, x, y):
        self.page.touchscreen.tap(x, y)

    def finger(self, *steps):
        """Each step is the milliseconds since the first, and where the finger is then, or None as it lifts.

        The events carry those times, however busy the machine is.
        """
        start, is_down = time.time(), False
        for milliseconds, point in steps:
            kind = "touchEnd" if point is None else "touchMove" if is_down else "touchStart"
            is_down = point is not None
            points = [dict(zip("xy", point, strict=True))] if is_down else []
            event = {"type": kind, "touchPoints": points, "timestamp": start + milliseconds / 1000}
            self._screen.send("Input.dispatchTouchEvent", event)

    def double_tap(self, x, y):
        self.finger((0, (x, y)), (40, None), (160, (x + 6, y + 4)), (200, None))

    def middle_of(self, button):
        box = self.page.locator(".table").get_by_role("button", name=button, exact=True).first.bounding_box()
        return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2

    @cached_property
    def _screen(self):
        return self.page.context.new_cdp_session(self.page)

    def press(self, name):
        self.page.locator(".table").get_by_role("button", name=name, exact=True).first.click()

    def cards(self):
        """Each pile's cards as drawn, bottom first, with "" for one that is face down."""
        return self.page.evaluate(f"() => ({_CARDS})(document.querySelector('.table-piles'))")

    def marked(self, mark):
        """The cards that carry a mark, and the names of the empty piles that do."""
        name = "node => node.querySelector('playing-card')?.getAttribute('name') ?? node.parentNode.dataset.pile"
        return self.page.locator(f".table .is-{mark}").evaluate_all(f"nodes => nodes.map({name})")

    def expect_note(self, text):
        expect(self.page.locator(".table-notices")).to_contain_text(text, use_inner_text=True)

    def expect_verdict(self, text):
        expect(self.page.locator(".table-verdict")).to_have_text(text)


_CARDS = """board => Object.fromEntries([...board.children].map(pile => [
    pile.dataset.pile, [...pile.querySelectorAll("playing-card")].map(card => card.getAttribute("name") ?? ""),
]))"""


def drawn(board):
    return board.evaluate(_CARDS)


def piles_after(variant, seed, line=()):
    """What `Table.cards` should be, by the engine."""
    rules = VARIANTS[variant]
    position = replay(rules, deal(rules, seed), map(parse_move, line)).positions[len(line)]
    ranks = rules.pack.ranks
    piles = {"s": [""] * len(position.stock)} if rules.draw else {}
    piles |= {"w": list(position.waste)} if rules.stock == "waste" else {}
    piles |= {f"c{number}": [card] if card else [] for number, card in enumerate(position.cells, 1)}
    for number, (group, height) in enumerate(zip(rules.pack.groups, position.foundations, strict=True), 1):
        piles[f"f{number}"] = [rank + group for rank in ranks[:height]]
    for number, (column, hidden) in enumerate(zip(position.columns, position.hidden, strict=True), 1):
        piles[f"t{number}"] = [""] * hidden + list(column[hidden:])
    return piles
