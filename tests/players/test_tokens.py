"""What a program's token may do, and what the API tells a program about its limits."""

import re
from datetime import timedelta

import time_machine
from django.utils import timezone

from players.models import Player
from tests.support.api import PASSWORD, Api, expect
from tests.support.html import words


def with_token(account, **options):
    answer = expect(account.post("/tokens", username=account.name, password=PASSWORD, **options), 201)
    return Api(account.http, answer["token"])


def test_a_read_only_token_reads_and_changes_nothing(api):
    ada = api.account()
    game, reader = ada.start(seed="1"), with_token(ada, name="Chart", read_only=True)
    assert expect(reader.get(f"/games/{game['id']}"), 200)["version"] == 0
    listed = expect(reader.get("/tokens"), 200)["results"]
    assert [(token["name"], token["read_only"]) for token in listed] == [("Chart", True), ("", False)]

    expect(reader.act(game, "t7-f"), 403, "forbidden")
    expect(reader.request("DELETE", f"/tokens/{listed[1]['key']}"), 403, "forbidden")
    expect(reader.get("/quick-match"), 403, "forbidden")
    for call in "hint", "analysis", "chances", "review":
        expect(reader.get(f"/games/{game['id']}/{call}"), 403, "forbidden")


def test_a_read_only_token_watches_a_socket_but_cannot_act_on_it(server):
    ada = server.api.account()
    game = ada.start(seed="1")
    with with_token(ada, read_only=True).socket(f"/games/{game['id']}") as socket:
        assert socket.act(socket.next()["game"], "t7-f")["code"] == "forbidden"
        assert expect(ada.get(f"/games/{game['id']}"), 200)["version"] == 0
        ada.play(game, ["t7-f"])
        assert socket.next("game")["game"]["version"] == 1


def test_a_token_ends_when_it_expires(api):
    ada, hour, now = api.account(), timedelta(hours=1), timezone.now()
    brief = with_token(ada, expires_at=(now + hour).isoformat())
    expect(brief.get("/me"), 200)
    with time_machine.travel(now + hour):
        assert "expired" in expect(brief.get("/me"), 401, "unauthenticated")["detail"]
        expect(ada.get("/me"), 200)
    expect(ada.post("/tokens", username=ada.name, password=PASSWORD, expires_at=now.isoformat()), 400, "malformed")


def test_headers_count_the_allowance_down(api, settings):
    settings.RATES = settings.RATES | {"games": "2/100000000"}
    guest = api.guest()
    answers = [guest.post("/games", variant="russian", seed="1") for _ in range(3)]
    counted = [(each.status_code, each.headers["RateLimit-Remaining"]) for each in answers]
    assert counted == [(201, "1"), (201, "0"), (429, "0")]
    assert answers[2].headers["RateLimit-Limit"] == "2"
    assert answers[2].headers["RateLimit-Reset"] == answers[2].headers["Retry-After"]
    assert "RateLimit-Limit" not in guest.get("/me").headers


def test_other_sites_may_call_the_api_but_never_with_the_cookie(api):
    origin = {"Origin": "https://elsewhere.example"}
    asked = api.request("OPTIONS", "/games", headers=origin | {"Access-Control-Request-Method": "POST"})
    assert asked.status_code == 200
    assert asked.headers["Access-Control-Allow-Headers"] == "authorization, content-type"
    for answer in asked, api.guest().request("GET", "/me", headers=origin), api.request("GET", "/me", headers=origin):
        assert answer.headers["Access-Control-Allow-Origin"] == "*"
        assert "Access-Control-Allow-Credentials" not in answer.headers
        assert "Retry-After" in answer.headers["Access-Control-Expose-Headers"]
    assert "Access-Control-Allow-Origin" not in api.http.get("/account/sign-in", headers=origin).headers


def test_the_tokens_page_makes_a_named_read_only_token_that_expires(api, client):
    api.account()
    client.force_login(Player.objects.get())
    page = client.post("/account/tokens", {"current": PASSWORD, "name": "<b>Chart</b>", "days": "7", "read_only": "on"})
    reader = Api(api.http, re.search(r'class="copyable"><code>([^<]+)', page.text)[1])
    assert re.search("<b>Chart</b> .* Read-only .* Expires", words(page))
    expect(reader.get("/me"), 200)
    with time_machine.travel(timezone.now() + timedelta(days=8)):
        assert "Expired" in words(client.get("/account/tokens"))
        expect(reader.get("/me"), 401)
