"""Each kind of competition through the client, against a real server."""

import subprocess
import sys
from datetime import UTC, date, datetime, timedelta
from types import NoneType
from typing import Literal, get_args, get_origin, get_type_hints, is_typeddict

import pytest

from samesuit import RefusedError, answers
from tests.support.deals import known_win
from tests.support.server import ROOT, Server

SEED, LINE = known_win()


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("kit"), SAMESUIT_RACE_COUNTDOWN="0.2", SAMESUIT_PACER_WAIT="0.2") as server:
        server.python(
            "plant_daily()\n"
            "[plant_daily('yukon', days_ago=days, seed=f'old{days}', line=['draw']) for days in range(1, 121)]\n"
            "[plant_stock('purple', seed=f'spare{number}', line=['draw']) for number in range(12)]"
        )
        yield server


def test_a_daily_is_won_in_one_call_though_the_server_takes_it_in_parts(bot):
    client = bot()
    game = client.new_game("russian", daily="today")
    with pytest.raises(RefusedError) as refused:
        game.play(*LINE[:40], "t1-t1")
    assert (refused.value.fields["action_index"], game.seed) == (40, None)
    assert 0 < game.moves <= 40
    game.play(*LINE[game.moves :])
    assert (game.status, game.wait_for_claim()["rank"]) == ("won", 1)
    assert [row["player"] for row in client.leaderboard("russian")] == [client.me()["name"]]


def test_a_move_from_elsewhere_is_refused_once_and_brings_the_game_up_to_date(bot):
    client = bot()
    game = client.new_game("russian", SEED)
    client.game(game.id).play(*LINE[:2])
    with pytest.raises(RefusedError, match="stale_version"):
        game.play(LINE[0])
    game.play(LINE[2])
    assert game.line() == list(LINE[:3])


def test_lists_go_on_past_a_page_and_exports_are_read(bot):
    client = bot()
    dailies = list(client.dailies("yukon", first=date(2020, 1, 1)))
    assert [daily["seed"] for daily in dailies] == [f"old{days}" for days in range(1, 121)]
    assert client.daily("yukon", dailies[5]["date"]) == dailies[5]
    assert list(client.export_dailies("yukon", first=dailies[1]["date"])) == [
        daily | {"results": []} for daily in dailies[1::-1]
    ]


def test_races(bot):
    host, guest = bot(), bot()
    race = host.create_race("purple")["id"]
    with pytest.raises(ValueError, match="join_race"):
        guest.race_game(race)
    with pytest.raises(ValueError, match="neither an id nor a link"):
        guest.join_race(host.race(race))
    guest.join_race(f"{host.url}/races/{race}"), host.start_race(race)
    games = host.race_game(race), next(guest.started_games(timeout=60))
    assert games[0].position == games[1].position
    games[0].play("draw")
    games[0].resign(), games[1].resign()
    assert [player["status"] for player in host.race_result(race)["players"]] == ["resigned"] * 2
    [exported] = host.export_races("purple", first="today")
    assert sorted(player["line"] for player in exported["players"]) == [[], ["draw"]]
    assert [player["kind"] for player in host.quick_match("purple", pace=60)["players"]] == ["bot", "pacer"]


def test_a_challenge_and_a_club(bot):
    host, guest = bot(), bot()
    challenge = host.create_challenge("purple", closes_at=datetime.now(UTC) + timedelta(days=1))["id"]
    assert guest.join_challenge(challenge).data["challenge"] == challenge
    assert [player["player"] for player in host.challenge(challenge)["players"]] == [guest.me()["name"]]

    club = host.post("/clubs", name="Bots", variants=["purple"], time_zone="UTC", level="easy")
    assert host.request("PATCH", f"/clubs/{club['id']}", level=None)["level"] is None
    assert guest.join_club(club["id"], club["invite"])["role"] == "member"
    guest.new_game("purple", club=club["id"]).play("draw")
    assert [each["id"] for each in guest.clubs()] == [club["id"]]
    assert guest.me()["name"] in [row["player"] for row in guest.club_standings(club["id"])]


def test_a_tournament_gives_each_rounds_game_and_ends(bot):
    host, guest = bot(), bot()
    guest.new_game("russian", daily="today")
    soon = datetime.now(UTC) + timedelta(seconds=4)
    cup = host.create_tournament("Cup", "purple", soon, rounds=2, pause=1, listed=True)["id"]
    assert [each["id"] for each in guest.tournaments()] == [guest.join_tournament(cup)["id"]]
    rounds = 0
    for hosts, guests in zip(host.tournament_games(cup), guest.tournament_games(cup), strict=True):
        hosts.resign()
        guests.play("draw")
        guests.resign()
        rounds += 1
    ended = guest.tournament(cup)
    assert (rounds, ended["status"], ended["me"]["place"]) == (2, "finished", 1)


def test_the_ladder_example_is_rated_after_each_game(bot, server):
    example = ROOT / "examples" / "ladder.py"
    server.python("from tests.support.ladder import plant_measured\n[plant_measured() for _ in range(4)]")
    lines = subprocess.check_output([sys.executable, example, server.url, "2"], text=True, timeout=300).splitlines()
    [row] = bot().ladder("russian")
    assert (len(lines), row["games"]) == (2, 2)
    assert lines[-1].endswith(f"rating {row['rating']}")
    assert len(example.read_text().splitlines()) <= 15


def test_the_types_of_answers_agree_with_the_schema(bot):
    schemas = bot().get("/schema")["components"]["schemas"]
    plain = {str: "string", int: "integer", float: "number", bool: "boolean", list: "array"}
    shapes = {name: shape for name, shape in vars(answers).items() if is_typeddict(shape) and name[0] != "_"}
    assert shapes.keys() - schemas.keys() == {"Event", "VisiblePosition"}
    for name in shapes.keys() & schemas.keys():
        for field, hint in get_type_hints(shapes[name]).items():
            described = schemas[name]["properties"][field]
            assert (NoneType in get_args(hint)) == described.get("nullable", False), (name, field)
            hint = get_args(hint)[0] if NoneType in get_args(hint) else hint
            hint = getattr(hint, "__value__", hint)
            if reference := described.get("allOf", [described])[0].get("$ref"):
                described = schemas[reference.rpartition("/")[2]]
            if get_origin(hint) is Literal:
                assert set(get_args(hint)) == set(described["enum"]), (name, field)
            else:
                assert plain.get(get_origin(hint) or hint, "object") == described["type"], (name, field)
