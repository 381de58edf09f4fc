"""Under `make test-scaled` the new server is on PostgreSQL, so these also test the move there and a backup of it."""

import re
import signal
import sqlite3
import stat
import subprocess
from contextlib import closing
from io import BytesIO

import pytest
from django.apps import apps
from django.core.management import CommandError
from django.db import models

from ops.backups import AS_SQLITE_STORES_IT, restore
from tests.support.api import expect
from tests.support.crowd import LINE, SEED, Crowd
from tests.support.server import ROOT, Server

# Content types and permissions are Django's own, and every database numbers them for itself.
DUMP = ("dumpdata", "--exclude", "contenttypes", "--exclude", "auth.permission")
SEEDS = "from games.models import Deal; print(*Deal.objects.values_list('seed', flat=True))"
FORMS = "from frontend.models import FormSubmission; FormSubmission.objects"


def stored(path):
    with closing(sqlite3.connect(path)) as file:
        indexes = set(file.execute("SELECT name FROM sqlite_master WHERE type = 'index'"))
        claims = set(file.execute("SELECT * FROM games_claim WHERE status = 'verified'"))
        return indexes, claims, file.execute("SELECT * FROM games_contest ORDER BY opens_at LIMIT 1").fetchone()


def test_a_backup_taken_under_play_restores_whole_and_so_does_a_backup_of_that(tmp_path, refusal):
    first, second = tmp_path / "first.backup", tmp_path / "second.backup"
    with Server(tmp_path / "old", REDIS_URL="") as old:
        old.python(f"plant_daily(); {FORMS}.create(digest='bytes', answer=bytes(range(256)))")
        ada = old.api.account("ada", is_bot=True)
        game = ada.play(ada.start(), LINE)
        # A person who does the same is held, so the backup has a case for staff in it too.
        eve = old.api.account("eve")
        eve.decided(eve.play(eve.start(), LINE)["claim"])
        ada.decided(game["claim"])
        game = ada.start()
        old.python("plant_stock(number=1); plant_daily(number=2, days_ago=-1)")
        with Crowd(old):
            old.run("backup", first)
    assert stat.S_IMODE(first.stat().st_mode) == 0o600

    new, again = Server(tmp_path / "new"), Server(tmp_path / "again", REDIS_URL="")
    key = (old.folder / "data/secret-key").read_text().strip()
    new.env["SECRET_KEY"] = key
    new.run("restore", first)
    # The old server could have shown the supply since, so neither it nor the coming daily is there.
    assert new.python(SEEDS).split() == [SEED]
    new.python("plant_stock(number=1)")
    with second.open("wb") as file:
        subprocess.run([*new.command, "backup", "-"], env=new.env, stdout=file, check=True)
    assert "Nothing was restored" in refusal(again, "restore", second, SECRET_KEY="another")
    with second.open("rb") as file:
        again.run("restore", "--moving", "-", stdin=file)
    assert stat.S_IMODE((again.folder / "data/samesuit.sqlite3").stat().st_mode) == 0o600
    assert again.run(*DUMP) == new.run(*DUMP)
    # SQLite compares times and ids as text, so they must come back letter for letter. So must the indexes.
    assert stored(again.folder / "data/samesuit.sqlite3") == stored(first)
    again.python(f"{FORMS}.get(digest='bytes', answer=bytes(range(256)))")
    assert (again.folder / "data/secret-key").read_text() == key
    assert "in use" in refusal(new, "restore", first)
    assert "Set SECRET_KEY" in refusal(new, "serve", "--port", "0", SECRET_KEY="another")
    with new:
        ada.http = new.api.http
        assert ada.start() == new.api.sign_in("ada").start() == game
        assert expect(ada.get("/leaderboards/russian/today", bots="true"), 200)["me"]["rank"] == 1
        bob = new.api.account("bob", is_bot=True)
        assert bob.decided(bob.play(bob.start(), LINE)["claim"])["ranked"]


def test_a_wrong_file_or_an_empty_database_is_named(tmp_path, refusal):
    server, notes = Server(tmp_path, REDIS_URL=""), tmp_path / "notes.txt"
    notes.write_text("not a backup\n" * 100)
    assert "not a whole file" in refusal(server, "restore", notes)
    assert "exists" in refusal(server, "backup", notes)
    assert "empty" in refusal(server, "backup", tmp_path / "new.backup")


@pytest.mark.parametrize(
    "spoil",
    [
        pytest.param(lambda whole: whole[:-100], id="cut inside the last page"),
        pytest.param(lambda whole: whole[:-4096], id="cut by a page"),
        pytest.param(lambda whole: whole[:8192] + bytes(4096) + whole[12288:], id="a page of zeros"),
        pytest.param(lambda whole: b"", id="empty"),
    ],
)
def test_a_spoilt_backup_is_refused(db, tmp_path, spoil):
    with closing(sqlite3.connect(tmp_path / "whole")) as file:
        file.executescript(
            "CREATE TABLE secret_key AS SELECT 'key' AS value; CREATE TABLE more AS SELECT zeroblob(20000)"
        )
    with pytest.raises(CommandError, match="not a whole file"):
        restore(BytesIO(spoil((tmp_path / "whole").read_bytes())))


def test_postgresql_reads_every_kind_of_field_as_sqlite_stores_it():
    """A new kind of field may need converting, as a duration does."""
    same_in_both = (models.BinaryField, models.CharField, models.FloatField, models.IntegerField, models.TextField)
    fields = [field for model in apps.get_models() for field in model._meta.local_fields if field.column]
    others = {
        field.get_internal_type() for field in fields if not isinstance(field, (*same_in_both, models.ForeignKey))
    }
    assert others == AS_SQLITE_STORES_IT.keys()


def test_an_interrupted_backup_leaves_no_draft_and_a_running_one_keeps_its_own(server, tmp_path):
    def drafts():
        return list((server.folder / "data").glob("samesuit-draft-*"))

    def stalled_backup():
        """It fills a pipe that nobody reads."""
        process = subprocess.Popen([*server.command, "backup", "-"], env=server.env, stdout=subprocess.PIPE)
        process.stdout.read(1)
        return process

    with stalled_backup() as killed:
        killed.kill()
    [abandoned] = drafts()
    with stalled_backup() as first, stalled_backup() as second:
        assert len(drafts()) == 2
        assert not abandoned.exists()
        first.terminate(), second.send_signal(signal.SIGHUP)
        first.wait(), second.wait()
    assert drafts() == []


@pytest.mark.parametrize(("docker", "kept"), [("echo half; exit 1", "old\n"), ("echo new", "new\n")])
def test_the_documented_compose_backup_replaces_the_last_one_only_with_a_whole_one(tmp_path, docker, kept):
    [command] = re.findall(r"(?m)^    (.*docker compose exec.*backup.*)", (ROOT / "docs/running.md").read_text())
    (tmp_path / "FILE").write_text("old\n")
    subprocess.run(["sh", "-c", f"docker() ({docker}); {command}"], cwd=tmp_path)
    assert {file.name: file.read_text() for file in tmp_path.iterdir()} == {"FILE": kept}
