"""An operator's slips with PostgreSQL and Redis."""

import os

import psycopg
import pytest
import redis

from tests.support.api import until
from tests.support.backing import Redis, new_database, spare_port
from tests.support.server import Server

SCHEMA = """
    SELECT indexdef FROM pg_indexes WHERE schemaname = 'public'
    UNION ALL
    SELECT concat(conname, pg_get_constraintdef(oid)) FROM pg_constraint WHERE connamespace = 'public'::regnamespace
    ORDER BY 1
"""


def on_postgresql(folder, url=None, **env):
    return Server(folder, DATABASE_URL=url or new_database(os.environ["TEST_DATABASE_URL"]), **{"REDIS_URL": ""} | env)


@pytest.fixture
def complaint(refusal):
    """A refusal that is one line."""

    def complaint(server, *arguments):
        [line] = refusal(server, *arguments).splitlines()
        return line

    return complaint


@pytest.mark.parametrize("command", ["serve --port 0", "migrate", "backup -", "worker claims", "rebuild"])
def test_a_database_that_is_down_is_one_line_without_its_password(tmp_path, complaint, command):
    url = f"postgres://ada:hunter2@127.0.0.1:{spare_port()}/cards"
    server = on_postgresql(tmp_path, url, REDIS_URL=f"redis://127.0.0.1:{spare_port()}")
    line = complaint(server, *command.split())
    assert "Cannot use the database, cards on PostgreSQL" in line
    assert "Connection refused" in line
    assert "hunter2" not in line


def test_a_process_with_another_data_folders_key_neither_serves_nor_backs_up(tmp_path, complaint):
    with on_postgresql(tmp_path / "first") as first:
        second = on_postgresql(tmp_path / "second", first.env["DATABASE_URL"])
        assert "Set SECRET_KEY" in complaint(second, "serve", "--port", "0")
        assert "Set SECRET_KEY" in complaint(second, "backup", tmp_path / "wrong.backup")


def test_workers_that_start_together_on_a_new_database_migrate_it_in_turn(tmp_path, complaint):
    server = Server(tmp_path)
    server.run("check")
    assert "Cannot write" in complaint(server, "beat", "--heartbeat", tmp_path / "absent" / "alive")
    for part in ("claims", "solver"):
        server.spawn_service(part)
    with server:
        until(lambda: all((tmp_path / f"{part}.alive").exists() for part in ("claims", "solver")))
    assert "Traceback" not in server.log


def test_a_restored_database_has_every_index_and_constraint_and_the_backups_key(tmp_path):
    old, new = on_postgresql(tmp_path / "old"), on_postgresql(tmp_path / "new")
    old.run("migrate")
    old.run("backup", tmp_path / "backup")
    new.run("check")
    keys = [(server.folder / "data/secret-key").read_text().strip() for server in (old, new)]
    new.run("restore", tmp_path / "backup")
    assert [(new.folder / "data" / name).read_text().strip() for name in ("secret-key", "secret-key.old")] == keys
    with psycopg.connect(old.env["DATABASE_URL"]) as before, psycopg.connect(new.env["DATABASE_URL"]) as after:
        assert after.execute(SCHEMA).fetchall() == before.execute(SCHEMA).fetchall() != []


def test_a_new_version_backs_up_a_database_that_it_has_not_migrated_yet(tmp_path):
    old, new = on_postgresql(tmp_path / "old"), Server(tmp_path / "new", REDIS_URL="")
    old.run("migrate")
    old.python("from players.models import Player; Player.objects.create(username='ada')")
    old.run("migrate", "config", "zero")
    old.run("backup", tmp_path / "backup")
    assert "[ ] 0001_initial" in old.run("showmigrations", "config")
    new.run("restore", tmp_path / "backup")
    assert "[X] 0001_initial" in new.run("showmigrations", "config")
    assert new.python("from players.models import Player; print(Player.objects.get().username)") == "ada\n"


def test_beat_waits_for_a_redis_that_starts_after_it_and_then_queues_every_task(tmp_path):
    broker = Redis()
    server = on_postgresql(tmp_path, REDIS_URL=broker.url())
    beat = server.spawn_service("beat")
    try:
        until(lambda: "Waiting for Redis" in server.log)
        with broker, redis.Redis.from_url(broker.url()) as client:
            until(lambda: any(b"ops.tasks.prune" in task for task in client.lrange("upkeep", 0, -1)))
            assert "Traceback" not in server.log
    finally:
        beat.kill()
        beat.wait()
