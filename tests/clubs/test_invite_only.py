import pytest
from django.test import Client

from common.problems import Problem
from live import callers
from players.models import Player
from tests.support.api import PASSWORD, expect
from tests.support.deals import plant_daily
from tests.support.html import link, words
from tests.support.routes import addresses

from .support import Club

OPEN = {"/healthz", "/readyz", "/api/docs", "/api/v1/schema", "/manifest.webmanifest", "/service-worker.js"}
OPEN |= {"/account/sign-in", "/account/recover"}


def test_strangers_and_guests_get_only_the_ways_in(api, club, settings):
    guest = api.guest()
    browsing_guest = Client()
    browsing_guest.force_login(Player.objects.get(username=None))
    plant_daily()
    settings.INVITE_ONLY = True
    values = {"variant": ["russian"], "day": ["today"], "name": ["ada"], "member": [1], "seat": [1], "id": [club.id]}
    every = set(addresses(values))
    assert len(every) > 80
    for client, headers in (Client(), {}), (browsing_guest, {}), (Client(), guest.headers):
        answers = {address: client.get(address, headers=headers) for address in every}
        shut = {
            address
            for address, answer in answers.items()
            if answer.status_code in (401, 403, 404) or answer.get("Location", "").startswith("/account/sign-in")
        }
        assert every - shut == OPEN
    for call in "/guests", "/guests/session", "/games", "/replays":
        expect(api.post(call), 401, "unauthenticated"), expect(guest.post(call), 401, "unauthenticated")
    expect(club.owner.get("/dailies/russian/today"), 200)

    def open_socket(client):
        headers = [(name.lower().encode(), value.encode()) for name, value in client.headers.items()]
        return callers.admit({"path": "/ws/v1/leaderboards/russian/today", "headers": headers}, strangers=True)

    assert open_socket(club.owner).username == "ada"
    for client in api, guest:
        with pytest.raises(Problem, match="invite-only"):
            open_socket(client)


def test_a_clubs_link_is_the_only_way_to_an_account(api, settings):
    guest = api.guest()
    guest.start(seed="1")
    settings.INVITE_ONLY = True
    Player.objects.create_superuser("first", PASSWORD)
    club = Club(api.sign_in("first"))
    for invite in {}, {"invite": "wrong"}:
        expect(api.post("/players", username="bob", password=PASSWORD, **invite), 403, "invite_only")
    [bob] = club.add(guest.account("bob", invite=club.invite))
    assert len(expect(bob.get("/games"), 200)["results"]) == 1

    browser, address = Client(), f"/clubs/{club.id}/join/{club.invite}"
    fields = {"username": "cy", "password": PASSWORD}
    assert "invite-only" in words(browser.post("/account/sign-up", fields), 403)
    sign_up = link(browser.post(address, {"nickname": "Sneaky"}), "Create an account to join")
    assert f'href="{address}"' in browser.post(sign_up, fields).text
    assert "cy" in words(browser.post(address, follow=True))
    assert club.roles() == {"first": "owner", "bob": "member", "cy": "member"}

    expect(club.call("POST", "/invite"), 200)
    expect(api.post("/players", username="late", password=PASSWORD, invite=club.invite), 403, "invite_only")
