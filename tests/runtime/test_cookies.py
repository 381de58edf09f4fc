"""Installations that share a host name keep out of each other's cookies."""

import re
import shutil

import httpx
from django.conf import settings
from django.test import Client

from players.models import Player
from tests.support.api import expect
from tests.support.server import Server


def become_guest(browser, server):
    token = re.search(r'name="csrfmiddlewaretoken" value="(\w+)"', browser.get(server.url).text)[1]
    browser.post(f"{server.url}/api/v1/guests/session", headers={"X-CSRFToken": token}).raise_for_status()
    token = re.search(r'name="csrfmiddlewaretoken" value="(\w+)"', browser.get(server.url).text)[1]
    body = {"variant": "russian", "seed": "1"}
    return expect(browser.post(f"{server.url}/api/v1/games", json=body, headers={"X-CSRFToken": token}), 201)["id"]


def games(browser, server):
    return [game["id"] for game in expect(browser.get(f"{server.url}/api/v1/games"), 200)["results"]]


def test_a_server_and_a_copy_of_it_on_one_host_keep_old_guests_and_each_others(tmp_path):
    """A copy is the hardest case, since it has the same secret key."""
    with httpx.Client(trust_env=False) as early, httpx.Client(trust_env=False) as late:
        with Server(tmp_path / "first", REDIS_URL="") as first:
            old_game = become_guest(early, first)
            first.stop()
            shutil.copytree(tmp_path / "first/data", tmp_path / "copy/data")
            with Server(tmp_path / "copy", REDIS_URL="") as copy:
                first.start()
                assert games(early, copy) == games(early, first) == [old_game]
                made = {server: become_guest(late, server) for server in (first, copy)}
                assert {server: games(late, server) for server in made} == {s: [game] for s, game in made.items()}
        assert len(late.cookies) == 4


def test_a_session_under_djangos_default_name_is_adopted_and_another_programs_is_left_alone(db, client):
    before = Client()
    before.force_login(Player.objects.create())
    client.cookies["sessionid"] = "anotherprogramssessionkey"
    answer = client.get("/api/v1/me")
    assert (answer.status_code, list(answer.cookies)) == (401, [])

    client.cookies["sessionid"] = before.session.session_key
    answer = client.get("/api/v1/me")
    assert (answer.status_code, list(answer.cookies)) == (200, [settings.SESSION_COOKIE_NAME])
    del client.cookies["sessionid"]
    assert client.get("/api/v1/me").status_code == 200


def test_every_cookie_is_named_for_the_installation(db, client):
    client.force_login(Player.objects.create(username="ada"))
    client.get("/account")
    client.post("/account/sign-out")
    assert {name.partition("_")[::2] for name in client.cookies} == {
        (kind, settings.COOKIE_SUFFIX) for kind in ("sessionid", "csrftoken", "messages")
    }
