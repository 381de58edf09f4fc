from uuid import uuid4

import pytest
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext

from players.models import Player
from tests.support.api import expect
from tests.support.deals import plant_stock
from tests.support.races import LINE, SEED, game_of, lobby, read

CHANGES = [
    ("POST", f"/races/{{}}/{verb}") for verb in ("leave", "pacers", "computers", "start", "resign", "rematch", "join")
] + [("DELETE", "/races/{}/pacers/2"), ("DELETE", "/races/{}/computers/2")]
OWN = [("GET", "/races"), ("POST", "/races"), ("POST", "/quick-match/pacer"), ("POST", "/quick-match/computer")] + [
    (method, "/quick-match") for method in ("GET", "POST", "DELETE")
]
PUBLIC = [("GET", "/races/{}"), ("GET", "/races/{}/replays"), ("GET", "/races/live")]


def statuses(client, race_id, calls):
    body = {"variant": "russian", "pace": 60, "strength": "casual"}
    return [client.request(method, path.format(race_id), json=body).status_code for method, path in calls]


def queries(function):
    with CaptureQueriesContext(connection) as captured:
        function()
    return [query["sql"] for query in captured]


def test_a_stranger_only_watches_and_a_revoked_token_does_not_even_that(api, running):
    maker = api.guest()
    race = running(maker, api.guest())
    assert set(statuses(api, race["id"], CHANGES + OWN)) == {401}
    assert statuses(api, race["id"], PUBLIC) == [200, 403, 200]
    expect(maker.request("DELETE", f"/tokens/{maker.token[:15]}"), 204)
    assert set(statuses(maker, race["id"], CHANGES + OWN + PUBLIC)) == {401}


def test_a_guest_outside_a_race_sees_what_a_stranger_does_and_changes_nothing(api, running):
    race, outsider = running(api.guest(), pacers=[60]), api.guest()
    before = read(api, race)
    assert (before["seat"], before["game"]) == (None, None)
    assert statuses(outsider, race["id"], CHANGES) == [204, 403, 403, 403, 403, 403, 409, 403, 403]
    assert read(outsider, race) == before
    assert expect(outsider.get("/races"), 200)["results"] == []
    assert set(statuses(outsider, uuid4(), CHANGES + PUBLIC[:2])) == {404}


def test_staff_see_a_race_but_not_its_seed_or_lines(api, running, work):
    player = api.account()
    race = running(player, api.guest())
    player.play(game_of(player, race), LINE)
    work()
    staff = Client(SERVER_NAME="localhost")
    staff.force_login(Player.objects.create_superuser("staff"))
    assert race["id"] in staff.get(f"/admin/races/race/?q={player.name}").text
    page = staff.get(f"/admin/races/race/{race['id']}/change/").text
    assert player.name in page
    assert f">{SEED}<" not in page
    assert LINE[0] not in page
    assert staff.get(f"/admin/races/race/?deal__seed__startswith={SEED[0]}").status_code == 400


def test_a_move_in_a_race_costs_the_queries_of_a_practice_move(api, running):
    player = api.guest()
    games = [game_of(player, running(player, api.guest())), player.start(seed=SEED)]
    in_race, in_practice = (queries(lambda game=game: expect(player.act(game, LINE[0]), 200)) for game in games)
    assert len(in_race) == len(in_practice) == 3
    assert not any("races_" in query for query in in_race)


@pytest.mark.parametrize("count", [2, 8])
def test_reading_a_race_takes_the_same_queries_for_any_number_of_players(api, running, clock, count):
    players = [api.guest() for _ in range(count)]
    race = running(*players)
    for player in players:
        player.play(game_of(player, race), LINE[:3])
    assert len(queries(lambda: read(api, race))) == 2
    clock.shift(900)
    read(api, race)
    assert len(queries(lambda: expect(api.get(f"/races/{race['id']}/replays"), 200))) == 1
    assert len(queries(lambda: api.http.get(f"/races/{race['id']}").raise_for_status())) == 1


@pytest.mark.parametrize("count", [1, 3])
def test_lists_of_races_take_the_same_queries_for_any_number(api, clock, count):
    player = api.account()
    for number in range(count):
        plant_stock(number=number)
        lobby(player, api.guest())
        for entering in (api.guest(), api.guest()):
            expect(entering.post("/quick-match", variant="russian"), 200)
    assert len(expect(player.get("/races"), 200)["results"]) == len(expect(api.get("/races/live"), 200)) == count
    assert len(queries(lambda: player.get("/races"))) == 3
    assert len(queries(lambda: api.get("/races/live"))) == 2
    browser = Client(SERVER_NAME="localhost")
    browser.force_login(Player.objects.get(username=player.name))
    assert len(queries(lambda: browser.get("/races"))) == 6
