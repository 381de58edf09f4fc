"""An installed site, with and without a network."""

from playwright.sync_api import expect

from .support import PHONE


def test_an_installed_site_shows_its_own_page_without_a_network_and_goes_on_by_itself(visit, table_server, axe):
    page = visit(f"{table_server.url}/rules", **PHONE)
    assert page.evaluate("navigator.serviceWorker.getRegistration()") is None
    page.evaluate("dispatchEvent(new Event('appinstalled'))")
    page.evaluate("navigator.serviceWorker.ready.then(() => {})")
    assert page.goto(f"{table_server.url}/practice").from_service_worker

    page.context.set_offline(True)
    # It has just seen this page, and still has no copy of it to show.
    page.reload()
    expect(page.get_by_role("heading")).to_have_text("No connection")
    axe(page)

    page.context.set_offline(False)
    expect(page.get_by_role("navigation", name="Site")).to_be_visible()
    assert page.url == f"{table_server.url}/practice"
    assert page.evaluate("caches.keys()") == []
