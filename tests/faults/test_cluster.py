"""Two web processes, the workers and beat, started from docker-compose.yml's commands, with players on both."""

import signal
import time
from concurrent.futures import ThreadPoolExecutor
from types import SimpleNamespace

import psutil
import psycopg
import pytest
import redis

from tests.support import races
from tests.support.api import Api, expect, until
from tests.support.backing import Postgres, Redis
from tests.support.crowd import LINE, SEED, Crowd
from tests.support.server import Server


@pytest.fixture(scope="module")
def cluster(tmp_path_factory):
    with Postgres() as postgres, Redis() as broker:
        env = {"DATABASE_URL": postgres.url(), "REDIS_URL": broker.url(), "SECRET_KEY": "shared by every process"}
        env |= {
            "SAMESUIT_RATE_ACTIONS": "100000/1",
            "SAMESUIT_RATE_SOCKETS": "100000/1",
            "SAMESUIT_RACE_COUNTDOWN": "0.5",
        }
        first, second = (Server(tmp_path_factory.mktemp("cluster"), parts=(), **env) for _ in range(2))
        first.parts, second.parts = dict.fromkeys(["claims", "solver", "beat"]), dict.fromkeys(["claims"])
        assert first.spawn_service("migrate").wait() == 0
        first.process = first.spawn_service("web", "--host", "127.0.0.1", "--port", str(first.port))
        with first, second:
            first.python("plant_daily()")
            yield SimpleNamespace(first=first, second=second, postgres=postgres, redis=broker)


@pytest.fixture
def crowd(cluster):
    with Crowd(cluster.first, cluster.second) as crowd:
        yield crowd


def news_crosses(cluster):
    """A move on one process reaches a socket on the other, and so does a worker's decision."""
    player = cluster.first.api.guest()
    game = player.start(seed=SEED)
    with Api(cluster.second.api.http, player.token).socket(f"/games/{game['id']}") as socket:
        socket.next()
        won = player.play(game, LINE)
        return socket.next("game")["game"]["version"] == won["version"] and socket.next("claim")


def test_every_health_check_passes(cluster):
    assert expect(cluster.first.api.http.get("/readyz"), 200) == {"database": "ok", "redis": "ok"}
    until(lambda: all((cluster.first.folder / f"{name}.alive").exists() for name in cluster.first.parts))
    assert news_crosses(cluster)
    # A socket's routine check would hide a failure to send events, but the log would not.
    assert "Traceback" not in cluster.first.log


def test_the_documented_workers_also_take_the_upkeep_queue(cluster):
    with psycopg.connect(cluster.postgres.url(), autocommit=True) as database:
        database.execute("INSERT INTO django_session VALUES ('expired', '', '2000-01-01')")
        cluster.first.python("from common.queue import enqueue; enqueue('ops.tasks.prune', queue='upkeep')")
        until(lambda: not database.execute("SELECT FROM django_session WHERE session_key = 'expired'").rowcount)


def test_kill_9_of_a_web_process(cluster, crowd):
    cluster.second.process.kill()
    cluster.second.process.wait()
    until(lambda: "disconnected" in crowd.refusals)
    cluster.second.start()


def test_kill_9_of_the_claim_workers_in_mid_task(cluster, crowd):
    newcomer = cluster.first.api.account()
    with psycopg.connect(cluster.postgres.url()) as blocker:
        # A worker now stops halfway through ranking, with its claim already marked verified but not committed.
        blocker.execute("LOCK leaderboard_result")
        claim = newcomer.submit(newcomer.start(), LINE)
        until(lambda: blocker.execute("SELECT count(*) FROM pg_locks WHERE NOT granted").fetchone()[0] >= 2)
        for server in (cluster.first, cluster.second):
            server.parts["claims"].kill()
            server.parts["claims"].wait()
    assert expect(newcomer.get(f"/claims/{claim['id']}"), 200)["status"] == "pending"
    cluster.first.start(), cluster.second.start()
    assert newcomer.decided(claim)["ranked"]


def test_kill_9_of_the_solver_in_mid_task(cluster):
    player, solver = cluster.first.api.guest(), psutil.Process(cluster.first.parts["solver"].pid)
    path = f"/games/{player.start('spider-4', seed='3')['id']}/hint"
    idle = solver.cpu_times().user
    expect(player.get(path), 202)
    until(lambda: solver.cpu_times().user > idle + 0.1, pause=0.005)
    solver.kill()
    cluster.first.parts["solver"].wait()
    expect(player.get(path), 202)
    cluster.first.start()
    until(lambda: player.get(path).status_code == 200, seconds=120, pause=0.2)


@pytest.mark.parametrize("how", [signal.SIGKILL, signal.SIGSTOP], ids=["killed", "frozen"])
def test_solo_play_goes_on_while_redis_is_down(cluster, crowd, how):
    cluster.redis.process.send_signal(how)
    try:
        crowd.plays_on(100)
        newcomer = cluster.second.api.account()
        game = newcomer.start()
        with newcomer.socket(f"/games/{game['id']}") as socket:
            socket.next()
            assert socket.act(game, LINE[0])["game"]["version"] == 1
        assert expect(cluster.first.api.http.get("/readyz"), 200)["redis"] == "down"
        assert not crowd.refusals
    finally:
        if how == signal.SIGKILL:
            cluster.redis.process.wait()
            cluster.redis.start()
        cluster.redis.process.send_signal(signal.SIGCONT)
    assert news_crosses(cluster)


def test_flushing_redis(cluster, crowd):
    with redis.Redis.from_url(cluster.redis.url()) as client:
        for _ in range(100):
            client.flushall()
            time.sleep(0.02)
    assert news_crosses(cluster)
    assert not crowd.refusals


def test_restarting_postgresql(cluster, crowd):
    cluster.postgres.stop(signal.SIGQUIT)
    try:
        refusal = crowd.regulars[0].api.get("/games")
        expect(refusal, 503, "unavailable")
        assert refusal.headers["Retry-After"]
        assert cluster.first.api.http.get("/").status_code == 503
        assert expect(cluster.first.api.http.get("/readyz"), 503)["database"] == "down"
        expect(cluster.first.api.http.get("/healthz"), 200)
        until(lambda: all("unavailable" in regular.refusals for regular in crowd.regulars))
    finally:
        cluster.postgres.start()
    assert "disconnected" not in crowd.refusals


def test_a_frozen_postgresql_gets_callers_a_503_and_holds_up_no_probe(cluster, crowd):
    http, server = cluster.first.api.http, psutil.Process(cluster.postgres.process.pid)
    server.suspend()
    frozen = [server, *server.children()]
    try:
        for process in frozen:
            process.suspend()
        # More callers than the web process has threads.
        with ThreadPoolExecutor(20) as callers:
            for answer in callers.map(crowd.regulars[0].api.get, ["/games"] * 20):
                expect(answer, 503, "unavailable")
        expect(http.get("/healthz"), 200)
        assert expect(http.get("/readyz"), 503)["database"] == "down"
        until(lambda: all("unavailable" in regular.refusals for regular in crowd.regulars))
    finally:
        for process in frozen:
            process.resume()
    assert "disconnected" not in crowd.refusals


def test_a_race_across_both_web_processes_finishes_with_one_place_each(cluster):
    cluster.first.python("plant_stock(number=1)")
    racers = [server.api.account() for server in (cluster.first, cluster.second)]
    race = races.lobby(*racers)
    with cluster.second.api.socket(f"/races/{race['id']}") as watching:
        expect(races.call(racers[0], race, "start"), 200)
        races.heard(watching, "running")
        _, line = races.secrets_of(cluster.first, race)
        won = [racer.play(races.game_of(racer, race), line) for racer in racers]
        finished = races.heard(watching, "finished")
    assert races.column(finished, "place") == [1, 2]
    assert [racer.decided(game["claim"])["status"] for racer, game in zip(racers, won, strict=True)] == ["verified"] * 2
