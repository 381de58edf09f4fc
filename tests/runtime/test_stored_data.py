"""What a released version stored opens whole in this one.

Each format in tests/data/stored is a dump of a database that its version wrote, and the answers that it gave then.
Those files never change. A release that changes the format adds a pair of its own.
"""

import json
import re
import sqlite3
from contextlib import closing
from io import StringIO

import pytest
from django.core.management import call_command

from tests.support.api import Api, expect
from tests.support.deals import known_win
from tests.support.server import Server
from tests.vectors import DATA


def as_much_as(then, now):
    """`now` without the fields that were added since."""
    if isinstance(then, dict) and isinstance(now, dict):
        return {name: as_much_as(value, now.get(name)) for name, value in then.items()}
    if isinstance(then, list) and isinstance(now, list) and len(then) == len(now):
        return list(map(as_much_as, then, now))
    return now


@pytest.mark.parametrize("dump", sorted((DATA / "stored").glob("*.sql")), ids=lambda dump: dump.stem)
def test_a_released_data_folder_opens_whole(tmp_path, dump):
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


def test_the_models_have_no_change_without_its_migration(db):
    call_command("makemigrations", "--check", "--dry-run", stdout=(said := StringIO()))
    assert "No changes" in said.getvalue()
