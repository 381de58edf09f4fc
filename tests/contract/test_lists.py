"""The list of dailies, the filters of the other lists, and the export of races."""

import json
from datetime import timedelta

import pytest
import time_machine

from competitions.races.services import exports
from dailies.api.views import DailyPages
from live.models import Notice
from players.models import Player
from tests.support import ladder, races, tournaments
from tests.support.api import expect
from tests.support.deals import known_win, plant_daily, plant_stock


@pytest.fixture
def clock():
    with time_machine.travel("2030-05-06 12:00Z", tick=False) as clock:
        yield clock


def listed(player, path, field="id", **query):
    page = expect(player.get(path, **query), 200)
    rows = page["results"]
    while page["next"]:
        page = expect(player.http.get(page["next"], headers=player.headers), 200)
        rows += page["results"]
    return [row[field] for row in rows]


def test_dailies_come_newest_first_with_no_coming_one_and_no_open_seed(api, clock, monkeypatch):
    monkeypatch.setattr(DailyPages, "page_size", 3)
    for days_ago in (2, -1, 0, 1):
        for variant in ("yukon", "russian"):
            plant_daily(variant, days_ago=days_ago, seed=f"{variant}{days_ago}", line=["draw"])

    assert expect(api.get("/dailies"), 200)["results"] == [
        expect(api.get(f"/dailies/{variant}/today"), 200) for variant in ("russian", "yukon")
    ]
    ever = {"from": "0001-01-01", "to": "9999-12-31"}
    assert listed(api, "/dailies", "seed", **ever) == [None, None, "russian1", "yukon1", "russian2", "yukon2"]
    assert listed(api, "/dailies", "date", variant="yukon", **{"from": "2030-05-05"}) == ["2030-05-06", "2030-05-05"]
    assert listed(api, "/dailies", "seed", to="2030-05-04") == ["russian2", "yukon2"]
    assert listed(api, "/dailies", **{"from": "2030-05-07"}) == []
    for wrong in ({"from": "soon"}, {"from": "today", "to": "2030-05-01"}, {"date": "today"}, {"variant": "snap"}):
        expect(api.get("/dailies", **wrong), 400, "malformed")


def quick_match(api, clock, number):
    plant_stock(number=number)
    first, second = api.account(), api.account()
    expect(first.post("/quick-match", variant="russian"), 200)
    race = races.read(first, {"id": expect(second.post("/quick-match", variant="russian"), 200)["race"]})
    clock.move_to(races.moment(race, "starts_at"))
    return race, first, second


def resign(race, *players):
    for player in players:
        expect(races.call(player, race, "resign"), 200)


def test_races_are_filtered(api, clock):
    quick, *players = quick_match(api, clock, 0)
    lobby = races.lobby(players[0], variant="yukon")
    live = {key: len(expect(api.get("/races/live", variant=key), 200)) for key in ("russian", "yukon")}
    assert live == {"russian": 1, "yukon": 0}
    resign(quick, *players)
    assert listed(players[0], "/races") == [lobby["id"], quick["id"]]
    for query, race in [({"variant": "yukon"}, lobby), ({"finished": False}, lobby), ({"rated": True}, quick)]:
        assert listed(players[0], "/races", **query) == [race["id"]]


def test_the_export_has_finished_quick_matches_and_a_link_race_only_for_its_players(api, clock, monkeypatch):
    monkeypatch.setattr(exports, "RACES_A_CHUNK", 1)
    (first, ada, bob), (second, *others), _under_way = (quick_match(api, clock, number) for number in range(3))
    plant_stock(number=3)
    private = races.lobby(ada, bob)
    clock.move_to(races.moment(expect(races.call(ada, private, "start"), 200), "starts_at"))
    move = known_win()[1][0]
    ada.play(races.game_of(ada, first), [move])
    resign(first, ada, bob), resign(second, *others), resign(private, ada, bob)

    def exported(player, variant="russian", **days):
        return [json.loads(line) for line in player.get("/races/export", variant=variant, **days).text.splitlines()]

    assert [race["id"] for race in exported(api)] == [first["id"], second["id"]]
    assert [race["id"] for race in exported(others[0])] == [first["id"], second["id"]]
    assert [race["id"] for race in exported(bob)] == [first["id"], second["id"], private["id"]]
    assert exported(api)[0].items() >= expect(api.get(f"/races/{first['id']}/replays"), 200).items()
    assert {player["player"]: player["line"] for player in exported(api)[0]["players"]}[ada.name] == [move]
    assert exported(api, "yukon") == exported(api, to="2030-05-05") == exported(api, to="2030-05-07") == []


def test_challenges_are_filtered(api, clock):
    host = api.account()
    plant_stock("russian"), plant_stock("yukon")
    ended, open_one = (expect(host.post("/challenges", variant=key), 201)["id"] for key in ("russian", "yukon"))
    expect(host.post(f"/challenges/{ended}/end"), 200)
    assert listed(host, "/challenges") == [open_one, ended]
    assert listed(host, "/challenges", variant="russian") == listed(host, "/challenges", finished=True) == [ended]
    assert listed(host, "/challenges", finished=False) == [open_one]


def test_tournaments_are_filtered(api, clock, work):
    host = api.account()
    plant_stock()
    tournaments.schedule(host, api.account(), name="Soon", rounds=1)
    tournaments.schedule(host, name="Later", variant="yukon", bots=True, seconds_ahead=86400)
    tournaments.advance()
    clock.shift(timedelta(seconds=10))

    def names(**query):
        return listed(host, "/tournaments", "name", **query)

    assert names() == ["Later", "Soon"]
    assert names(status="waiting") == names(bots=True) == names(variant="yukon") == ["Later"]
    assert (names(status="running"), names(status="finished")) == (["Soon"], [])
    tournaments.Director(clock, work).wait(700)
    assert (names(status="running"), names(status="finished")) == ([], ["Soon"])


def test_ladder_games_and_notices_are_filtered(api):
    player = api.account()
    lost, under_way = ladder.lose(player), ladder.start(player)
    assert listed(player, "/ladder/russian/games", "game", result="resigned") == [lost["game"]]
    assert listed(player, "/ladder/russian/games", "game", result="open") == [under_way["id"]]
    for text, is_read in [("Old", True), ("New", False)]:
        Notice.objects.create(player=Player.objects.get(username=player.name), text=text, link="/", is_read=is_read)
    assert listed(player, "/notices", "text") == ["New", "Old"]
    assert listed(player, "/notices", "text", is_read=False) == ["New"]
