"""Every call in the schema, as a stranger, a revoked token and a guest who owns nothing."""

import re

import pytest

from tests.support import tournaments
from tests.support.api import expect
from tests.support.deals import known_win, plant_daily, plant_stock

SEED, LINE = known_win()
# A new call is closed to strangers until it is named here.
PUBLIC = re.compile(
    r"GET /(variants|ladder/{variant}|dailies.*|leaderboards/.*(?<!/me)|standings/.*|ratings/.*|players/.*"
    r"|challenges/{id}(/replays)?|races/(live|export)|races/{id}(/replays)?|tournaments.*)"
    r"|POST /(players|guests|tokens|replays)"
)


@pytest.fixture
def calls(api):
    plant_daily()
    owner = api.account("owner")
    game = owner.play(owner.start(), LINE)
    race = expect(owner.post("/races", variant="russian"), 201)
    ids = {"games": game["id"], "claims": game["claim"]["id"], "races": race["id"]}
    plant_stock(number=1)
    ids["challenges"] = expect(owner.post("/challenges", variant="russian"), 201)["id"]
    ids["clubs"] = expect(owner.post("/clubs", name="Club", variants=["russian"], time_zone="UTC"), 201)["id"]
    values = {"variant": "russian", "day": "today", "name": "owner", "scope": "overall", "period": "all", "seat": 0}
    ids["tournaments"] = expect(tournaments.ask(owner), 201)["id"]
    values |= {"member": 1, "round": 1, "entrant": 1}
    found = [
        (
            f"{method.upper()} {route}",
            method,
            route.format(**values, id=ids.get(route.split("/")[1]), key=owner.token[:15]),
        )
        for path, methods in expect(api.get("/schema"), 200)["paths"].items()
        for method in methods
        if (route := path.removeprefix("/api/v1"))
    ]
    assert len(found) > 40
    return found


def test_a_stranger_gets_only_what_is_public(api, calls):
    for name, method, path in calls:
        assert (api.request(method, path, json={}).status_code != 401) == bool(PUBLIC.fullmatch(name)), name


def test_a_revoked_token_gets_nothing(api, calls):
    revoked = api.account()
    expect(revoked.request("DELETE", f"/tokens/{revoked.token[:15]}"), 204)
    for name, method, path in calls:
        assert revoked.request(method, path, json={}).status_code == 401, name


def test_a_guest_gets_nothing_that_is_anothers(api, calls):
    guest = api.guest()
    for name, method, path in calls:
        if re.search(r" /(games|claims|tokens)/{", name):
            assert guest.request(method, path, json={}).status_code == 404, name
        elif re.search(r"/races/{id}/(start|resign|pacers|rematch)", name):
            assert guest.request(method, path, json={"pace": 60}).status_code in (403, 404, 409), name
