from urllib.parse import urlsplit

from playwright.sync_api import expect

from tests.support.api import PASSWORD, until

from .relay import Relay
from .support import PHONE

# In the page, since Playwright itself would wait for the first press's navigation.
TAP_TWICE = "button => { button.click(); setTimeout(() => button.click(), 300) }"


def test_forms_survive_a_double_tap_on_a_slow_network(server, visit):
    with Relay(urlsplit(server.url).port) as relay:
        page = visit(relay.url + "/account/sign-up", **PHONE)
        posts = []
        page.on("request", lambda request: request.method == "POST" and posts.append(request.url))

        def tap_twice(button, then, **fields):
            for name, value in fields.items():
                page.locator(f"[name={name}]").fill(value)
            posts.clear()
            relay.holds_answers = True
            page.get_by_role("button", name=button).evaluate(TAP_TWICE)
            until(lambda: page.wait_for_timeout(20) or len(posts) > 1)
            relay.holds_answers = False
            expect(page.get_by_text(then)).to_be_visible()
            assert len(posts) == 2

        tap_twice("Create my account", "Welcome, Tapper", username="Tapper", password=PASSWORD)
        code = page.locator(".copyable code").inner_text()
        page.goto(relay.url + "/account")
        tap_twice("Sign out", "You are signed out")
        page.goto(relay.url + "/account/recover")
        tap_twice("Set my new password", "You are back in", username="Tapper", code=code, password="eight of spades")
        page.goto(relay.url + "/account/password")
        tap_twice("Change my password", "Your password is changed", current="eight of spades", password=PASSWORD)
        page.goto(relay.url + "/account/tokens")
        tap_twice("Make a token", "Your new token", current=PASSWORD)
        tap_twice("Revoke", "You have no tokens")


def test_a_second_tap_while_the_new_race_is_loading_makes_no_second_race(server, visit):
    with Relay(urlsplit(server.url).port) as relay:
        page = visit(relay.url + "/races", **PHONE)
        made = []
        page.on("request", lambda request: request.url.endswith("/api/v1/races") and made.append(request))
        relay.delay = 0.25
        tap_again = "navigation.addEventListener('navigate', () => setTimeout(() => button.click()), {once: true})"
        page.locator("[data-do=make]").evaluate(f"button => {{ {tap_again}; button.click() }}")
        page.wait_for_url("**/races/*")
        assert len(made) == 1
