"""Under `make test-scaled` the new server is on PostgreSQL, so these also test the move there and a backup of it."""

import stat
import subprocess

from tests.support.api import expect
from tests.support.crowd import LINE, Crowd
from tests.support.server import Server

# Content types and permissions are Django's own, and every database numbers them for itself.
DUMP = ("dumpdata", "--exclude", "contenttypes", "--exclude", "auth.permission")


def refusal(server, *arguments):
    done = subprocess.run([*server.command, *arguments], env=server.env, capture_output=True, text=True)
    assert done.returncode == 1
    return done.stderr


def test_a_backup_taken_under_play_restores_whole_and_so_does_a_backup_of_that(tmp_path):
    first, second = tmp_path / "first.backup", tmp_path / "second.backup"
    with Server(tmp_path / "old", REDIS_URL="") as old:
        old.python("plant_daily()")
        ada = old.api.account("ada")
        game = ada.play(ada.start(), LINE)
        ada.decided(game["claim"])
        game = ada.start()
        with Crowd(old):
            old.run("backup", first)
    assert stat.S_IMODE(first.stat().st_mode) == 0o600

    new, again = Server(tmp_path / "new"), Server(tmp_path / "again", REDIS_URL="")
    key = (old.folder / "data/secret-key").read_text().strip()
    new.env["SECRET_KEY"] = key
    new.run("restore", first)
    new.run("backup", second)
    again.run("restore", second)
    assert again.run(*DUMP) == new.run(*DUMP)
    assert (again.folder / "data/secret-key").read_text() == key
    assert "in use" in refusal(new, "restore", first)
    with new:
        ada.http = new.api.http
        assert ada.start() == new.api.sign_in("ada").start() == game
        assert expect(ada.get("/leaderboards/russian/today"), 200)["me"]["rank"] == 1
        bob = new.api.account("bob")
        assert bob.decided(bob.play(bob.start(), LINE)["claim"])["ranked"]


def test_a_wrong_file_or_an_empty_database_is_named(tmp_path):
    server, notes = Server(tmp_path, REDIS_URL=""), tmp_path / "notes.txt"
    notes.write_text("not a backup\n" * 100)
    assert "not a whole file" in refusal(server, "restore", notes)
    assert "exists" in refusal(server, "backup", notes)
    assert "empty" in refusal(server, "backup", tmp_path / "new.backup")
