import asyncio
import shutil
from contextlib import suppress

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.support.server import SCALED, Server

from .deals import PLANTING
from .support import DESKTOP, PATIENCE_MS, ROOT, Table, Watch, lacking

# It needs PostgreSQL and Redis, so it belongs to `make test-scaled`.
collect_ignore = [] if SCALED else ["test_midnight.py"]

NAMES = ("chromium", "chromium-browser", "google-chrome")
# The first two load hidden pages for the address bar of every window, at half a CPU second each time. The switch
# replaces Playwright's own, from which the rest come.
UNWANTED = (
    "WebUIOmniboxPopup,WebUIOmniboxAimPopup,AimEnabled,DestroyProfileOnBrowserClose,HttpsUpgrades,MediaRouter,"
    "NetworkTimeServiceQuerying,OptimizationHints,PaintHolding,PreconnectToSearch"
)


@pytest.fixture(scope="package")
def browser():
    with sync_playwright() as playwright, pytest.MonkeyPatch.context() as patch:
        # Playwright keeps an event loop running in this thread, under which Django would refuse to use the database.
        patch.setenv("DJANGO_ALLOW_ASYNC_UNSAFE", "true")
        path = next(filter(None, map(shutil.which, (*NAMES, playwright.chromium.executable_path))), None)
        if not path:
            lacking("Chromium: install the `chromium` package, or run `playwright install chromium`")
        expect.set_options(timeout=PATIENCE_MS)
        switches = ["--disable-gpu", "--no-proxy-server", f"--disable-features={UNWANTED}"]
        browser = playwright.chromium.launch(executable_path=path, args=switches)
        yield browser
        browser.close()


def close(context):
    """Playwright's own `close` has no time limit, and can hang. Closing the browser then clears up what is left."""
    with suppress(TimeoutError):
        context._sync(asyncio.wait_for(context._impl_obj.close(reason=None), 15))


@pytest.fixture
def visit(browser):
    """`visit(url, **screen)` is a page of a new visitor, with cookies of its own. `like=page` shares that page's.

    The test fails if any page had a script error, broke the Content-Security-Policy or asked another host.
    """
    contexts, watch = [], Watch()

    def visit(url, *, like=None, **options):
        cookies = {"cookies": like.context.cookies(), "origins": []} if like else None
        context = browser.new_context(**DESKTOP | {"reduced_motion": "reduce", "storage_state": cookies} | options)
        context.set_default_timeout(PATIENCE_MS)
        contexts.append(context)
        page = context.new_page()
        watch.follow(page, url)
        page.goto(url)
        return page

    yield visit
    for context in contexts:
        close(context)
    assert watch.faults == []


@pytest.fixture(scope="session")
def axe():
    """`axe(page)` fails on any serious or critical finding of axe-core."""
    path = ROOT / "node_modules/axe-core/axe.min.js"
    if not path.exists():
        lacking("axe-core: run `npm ci`")
    source = path.read_text()

    def check(page):
        page.evaluate(f"() => {{ if (!window.axe) {{ {source} }} }}")
        findings = page.evaluate("axe.run({resultTypes: ['violations'], preload: false})")["violations"]
        assert not [
            (finding["id"], [(node["target"], node["failureSummary"]) for node in finding["nodes"][:3]])
            for finding in findings
            if finding["impact"] in ("serious", "critical")
        ]

    return check


@pytest.fixture(scope="package")
def table_server(tmp_path_factory):
    """The table's tests restart their server and rely on its deals, so they share it with no others."""
    with Server(tmp_path_factory.mktemp("table")) as server:
        server.python(PLANTING)
        yield server


@pytest.fixture
def sit(visit, table_server):
    """`sit(variant, seed)` is the table of a new visitor's practice game or, with no seed, of today's daily."""

    def sit(variant, seed=None, **options):
        address = f"{table_server.url}/play/{variant}{f'?seed={seed}' if seed else '/daily'}"
        # With no graphics card every pixel costs time.
        return Table(visit(address, **{"viewport": {"width": 560, "height": 640}} | options))

    return sit
