"""How soon the table takes a move on a first visit, from a phone with a slow processor on a slow network.

python -m benchmarks.first_move [--nginx]
"""

import argparse
import os
import shutil
import statistics
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext

from playwright.sync_api import Browser, sync_playwright

from tests.browser.conftest import NAMES, UNWANTED
from tests.browser.support import parse
from tests.support.backing import spare_port
from tests.support.deals import known_win
from tests.support.server import Server

from .nginx import nginx

# FreeCell shows the most cards, and so takes longest to draw.
ADDRESSES = {"russian": "/play/russian/daily", "freecell": "/play/freecell"}
PLANTING = "plant_daily('russian'); plant_stock('freecell', use='pool')"
# It runs inside the page, so that no time goes on talking to the browser. Times count from the start of navigation.
PLAYER = """(pile, count) => new Promise(resolve => {
    let dealt, started;
    new MutationObserver(() => {
        const table = document.querySelector(".table");
        const start = document.querySelector(".table-start:not([hidden]) button");
        if (start && !started) started = requestAnimationFrame(() => setTimeout(() => start.click()));
        if (table?.dataset.version === "0" && !dealt) {
            dealt = true;
            // A player sees the cards before tapping one, so their art has come and a frame has been drawn first.
            const look = () => requestAnimationFrame(() => setTimeout(() => {
                if (!table.querySelector(".table-piles .rank").getBBox().width) return look();
                dealt = performance.now();
                [...table.querySelector(`.table-piles [data-pile=${pile}]`).children].at(-count).click();
                table.querySelector(".is-target")?.click();
            }));
            look();
        }
        if (table?.dataset.version === "1") {
            const before = performance.getEntriesByType("resource").filter(({responseEnd}) => responseEnd < dealt);
            resolve({dealt, saved: performance.now(), requests: before.length + 1});
        }
    }).observe(document, {subtree: true, attributeFilter: ["hidden", "data-version"]});
})"""


def first_visit(browser: Browser, url: str, move: str, options: argparse.Namespace) -> dict[str, float]:
    """With no cookies and an empty cache."""
    with browser.new_context(viewport={"width": 390, "height": 844}, has_touch=True, is_mobile=True) as context:
        page = context.new_page()
        pile, _, count = parse(move)
        page.add_init_script(f"window.firstMove = ({PLAYER})({pile!r}, {count})")
        device = context.new_cdp_session(page)
        speed = options.megabits * 125_000 if options.megabits else -1
        network = {"offline": False, "latency": options.latency, "downloadThroughput": speed, "uploadThroughput": speed}
        device.send("Network.enable")
        device.send("Network.emulateNetworkConditions", network)
        device.send("Emulation.setCPUThrottlingRate", {"rate": options.slowdown})
        page.goto(url, wait_until="commit")
        return page.evaluate("firstMove")


@contextmanager
def site(*, behind_nginx: bool) -> Iterator[str]:
    port = spare_port()
    public = {"SAMESUIT_URL": f"https://127.0.0.1:{port}", "SAMESUIT_TRUSTED_PROXIES": "127.0.0.1"}
    with tempfile.TemporaryDirectory() as folder, Server(folder, **public if behind_nginx else {}) as server:
        server.python(PLANTING)
        with nginx(port, server_port=server.port) if behind_nginx else nullcontext():
            yield public["SAMESUIT_URL"] if behind_nginx else server.url


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--visits", type=int, default=7)
    parser.add_argument("--slowdown", type=float, default=4, help="of the processor")
    parser.add_argument("--latency", type=float, default=150, help="of each request, in milliseconds")
    parser.add_argument("--megabits", type=float, help="a second; no limit by default")
    parser.add_argument("--nginx", action="store_true", help="through a TLS proxy that speaks HTTP/2")
    options = parser.parse_args()
    with site(behind_nginx=options.nginx) as site_url, sync_playwright() as playwright:
        browser = playwright.chromium.launch(
            executable_path=next(filter(None, map(shutil.which, NAMES)), None),
            args=[
                "--disable-gpu",
                "--no-proxy-server",
                "--ignore-certificate-errors",
                f"--disable-features={UNWANTED}",
            ],
        )
        for variant, address in ADDRESSES.items():
            url, move = site_url + address, known_win(variant)[1][0]
            # The visit that is left out has the server load its templates.
            _, *visits = (first_visit(browser, url, move, options) for _ in range(options.visits + 1))
            dealt, saved, requests = ([visit[key] for visit in visits] for key in ("dealt", "saved", "requests"))
            print(
                f"{address}: takes a move after {statistics.median(dealt):.0f} ms and {max(requests)} requests,"
                f" and has saved it after {statistics.median(saved):.0f} ms ({min(saved):.0f} to {max(saved):.0f})"
            )
    print(f"Medians of {options.visits} visits, at a load average of {os.getloadavg()[0]:.1f}")


if __name__ == "__main__":
    main()
