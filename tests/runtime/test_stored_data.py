"""What a released version stored opens whole in this one.

Each format in tests/data/stored is a dump of a database that its version wrote, and the answers that it gave then.
Those files never change. A release that changes the format adds a pair of its own.
"""

import json
import re
import sqlite3
from contextlib import closing
from datetime import UTC, datetime
from io import StringIO
from uuid import UUID

import psycopg
import pytest
from django.core.management import call_command

from tests.support import clock
from tests.support.api import Api, expect, until
from tests.support.deals import known_win
from tests.support.races import column, game_of, read
from tests.support.server import SCALED, Server
from tests.vectors import DATA


def as_much_as(then, now):
    """`now` without the fields that were added since."""
    if isinstance(then, dict) and isinstance(now, dict):
        return {name: as_much_as(value, now.get(name)) for name, value in then.items()}
    if isinstance(then, list) and isinstance(now, list) and len(then) == len(now):
        return list(map(as_much_as, then, now, strict=True))
    return now


def test_a_released_data_folder_opens_whole(tmp_path):
    dump = DATA / "stored" / "1.sql"
    (tmp_path / "data").mkdir()
    with closing(sqlite3.connect(tmp_path / "data" / "samesuit.sqlite3")) as database:
        database.executescript(dump.read_text())
    with Server(tmp_path, REDIS_URL="") as server:
        for call in map(json.loads, dump.with_suffix(".jsonl").read_text().splitlines()):
            answer = expect(Api(server.api.http, call["token"]).get(call["path"]), 200)
            assert as_much_as(call["answer"], answer) == call["answer"], call["path"]
        assert re.findall(r"(\d+) \w+ corrected", server.run("rebuild")) == ["0", "0"]

        bob = server.api.sign_in("BØB")
        [daily] = [game for game in expect(bob.get("/games"), 200)["results"] if game["mode"] == "daily"]
        assert bob.decided(bob.play(daily, known_win()[1])["claim"])["status"] == "verified"


def as_its_version_left_it(server, backup):
    """Put a backup's rows and key where that version's server kept them, in an SQLite folder or in PostgreSQL."""
    with closing(sqlite3.connect(backup)) as file:
        [server.env["SECRET_KEY"]] = file.execute("SELECT value FROM secret_key").fetchone()
        file.execute("DROP TABLE secret_key")
        if not SCALED:
            (server.folder / "data").mkdir()
            (server.folder / "data/secret-key").write_text(server.env.pop("SECRET_KEY"))
            backup.rename(server.folder / "data/samesuit.sqlite3")
            return
        released = file.execute("SELECT app, MAX(name) FROM django_migrations GROUP BY app").fetchall()
        server.python(
            "from django.db import connection; from django.db.migrations.executor import MigrationExecutor\n"
            f"MigrationExecutor(connection).migrate({released})"
        )
        tables = file.execute("SELECT name FROM sqlite_master WHERE type = 'table' AND name NOT LIKE 'sqlite%'")
        with psycopg.connect(server.env["DATABASE_URL"], options="-c timezone=UTC") as database:
            for table in {name for (name,) in tables} - {"django_migrations"}:
                rows = file.execute(f"SELECT * FROM {table}")
                columns = [column[0] for column in rows.description]
                with database.cursor().copy(f"""COPY {table} ("{'", "'.join(columns)}") FROM STDIN""") as copy:
                    for row in rows:
                        copy.write_row(row)
                if "id" in columns:
                    database.execute(f"SELECT setval(pg_get_serial_sequence('{table}', 'id'), 1000)")


@pytest.mark.parametrize("way", ["upgraded", "restored"])
def test_contests_under_way_go_on_and_guests_are_still_signed_in(tmp_path, way):
    """A closed, an open and a coming daily, a void, a merged guest and a running race, five minutes later."""
    dump, backup = DATA / "stored" / "1-under-way.sql", tmp_path / "backup"
    with closing(sqlite3.connect(backup)) as file:
        file.executescript(dump.read_text())
        [key] = file.execute("SELECT value FROM secret_key").fetchone()
    server = Server(tmp_path, TEST_CLOCK=clock.reading(datetime(2027, 1, 2, 10, 5, tzinfo=UTC).timestamp()))
    if way == "restored":
        server.env["SECRET_KEY"] = key
        server.run("restore", "--moving", backup)
    else:
        as_its_version_left_it(server, backup)

    calls = list(map(json.loads, dump.with_suffix(".jsonl").read_text().splitlines()))
    # Ada had first seen the closed daily as a guest. Her claim now gives the time that her row on the board gave.
    [on_board] = next(call for call in calls if call["path"].endswith("01?board=moves"))["answer"]["results"]
    for call in calls:
        if call["path"].startswith("/claims/") and call["token"] == calls[0]["token"]:
            call["answer"]["seconds"] = on_board["seconds"]
    with server:
        for call in calls:
            server.api.http.cookies.clear()
            cookie = {"Cookie": f"sessionid={call['cookie']}"} if call["cookie"] else {}
            answer = expect(Api(server.api.http, call["token"]).request("GET", call["path"], headers=cookie), 200)
            assert as_much_as(call["answer"], answer) == call["answer"], call["path"]
        server.api.http.cookies.clear()
        counts = "print(Daily.objects.count(), Void.objects.get().reason, Game.objects.count())"
        models = "from dailies.models import *; from games.models import *; from leaderboard.models import *"
        assert server.python(f"{models}; {counts}").split() == ["3", "Copied", "8"]

        ada, race = Api(server.api.http, calls[0]["token"]), calls[-1]["answer"]
        won = ada.play(game_of(ada, race), known_win("purple")[1][2:])
        assert (won["seed"], ada.decided(won["claim"])["status"]) == (None, "verified")
        assert column(read(ada, race), "status") == ["won", "playing"]
        # New rows must not collide with the ids that the migration gave.
        server.python("plant_daily('yukon')")


def test_clubs_challenges_ladders_and_tournaments_keep_their_results_and_go_on(tmp_path):
    """One of each that has ended and one under way, with a void, a held win, notices and a token that only reads."""
    dump, backup = DATA / "stored" / "2.sql", tmp_path / "backup"
    with closing(sqlite3.connect(backup)) as file:
        file.executescript(dump.read_text())
        lines = "SELECT games_game.id, line FROM games_game JOIN games_deal ON games_deal.id = deal_id"
        winning = {str(UUID(game)): line.split() for game, line in file.execute(lines)}
    server = Server(tmp_path, TEST_CLOCK=clock.reading(datetime(2027, 1, 5, 10, 35, tzinfo=UTC).timestamp()))
    as_its_version_left_it(server, backup)
    calls = list(map(json.loads, dump.with_suffix(".jsonl").read_text().splitlines()))

    def win_the_game_of(call):
        """Play on from the latest answer about a competition, and give the same call's answer afterwards."""
        player = Api(server.api.http, call["token"])
        game = expect(player.get(f"/games/{call['answer']['game']}"), 200)
        won = player.play(game, ["restart", *winning[game["id"]]])
        assert player.decided(won["claim"])["status"] == "verified"
        return lambda: expect(player.get(call["path"]), 200)

    with server:
        for call in calls:
            answer = expect(Api(server.api.http, call["token"]).get(call["path"]), 200)
            assert as_much_as(call["answer"], answer) == call["answer"], call["path"]
        expect(Api(server.api.http, calls[0]["token"]).post("/ladder", variant="russian"), 403)

        *_, challenge, tournament = (call for call in calls if "game" in call["answer"] and "players" in call["answer"])
        challenge, tournament = win_the_game_of(challenge), win_the_game_of(tournament)
        assert (challenge()["finished"], challenge()["me"]["place"]) == (True, 1)
        until(lambda: tournament()["next_round_at"])
        assert [(row["player"], row["points"]) for row in tournament()["players"]] == [("robot", 2), ("bob", 1)]


def test_the_models_have_no_change_without_its_migration(db):
    call_command("makemigrations", "--check", "--dry-run", stdout=(said := StringIO()))
    assert "No changes" in said.getvalue()
