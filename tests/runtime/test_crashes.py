"""The one-process default under play."""

import signal
import sys

import psutil
import pytest

from tests.support.api import expect, until
from tests.support.crowd import LINE, SEED, Crowd
from tests.support.server import Server


@pytest.fixture(scope="module")
def alone(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("alone"), REDIS_URL="", SAMESUIT_RATE_ACTIONS="100000/1") as server:
        server.python("plant_daily()")
        yield server


def test_kill_9_loses_nothing(alone):
    with Crowd(alone) as crowd:
        crowd.plays_on(60)
        alone.stop(signal.SIGKILL)
        alone.start()
    assert "disconnected" in crowd.refusals


@pytest.mark.skipif(not psutil.LINUX, reason="only Linux can change the limits of a running process")
def test_a_full_disk_refuses_actions_and_loses_nothing(alone):
    process = psutil.Process(alone.process.pid)
    roomy = process.rlimit(psutil.RLIMIT_FSIZE)
    with Crowd(alone) as crowd:
        # Every write to a file now fails, as on a full disk, with no need for the right to mount one.
        process.rlimit(psutil.RLIMIT_FSIZE, (0, roomy[1]))
        until(lambda: all("unavailable" in regular.refusals for regular in crowd.regulars))
        expect(alone.api.post("/guests"), 503, "unavailable")
        assert expect(alone.api.http.get("/readyz"), 503)["database"] == "down"
        process.rlimit(psutil.RLIMIT_FSIZE, roomy)
    expect(alone.api.http.get("/readyz"), 200)


def test_a_dead_worker_thread_turns_readiness_red_and_is_started_again(tmp_path):
    dying = (
        "import os, sys; from celery.signals import task_prerun; from ops.cli import main\n"
        "task_prerun.connect(lambda **_: os.path.exists('die') and sys.exit(), weak=False); main()"
    )
    with Server(tmp_path, command=(sys.executable, "-c", dying), REDIS_URL="") as server:
        player = server.api.guest()
        game = player.start(seed=SEED)
        assert expect(server.api.http.get("/readyz"), 200)["workers"] == "ok"
        (tmp_path / "die").touch()
        claim = player.submit(game, LINE)
        until(lambda: server.api.http.get("/readyz").status_code == 503, seconds=20)
        (tmp_path / "die").unlink()
        assert player.decided(claim)["status"] == "verified"
        until(lambda: server.api.http.get("/readyz").status_code == 200)
