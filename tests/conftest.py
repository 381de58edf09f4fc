import subprocess

import httpx
import pytest
from django.core.cache import caches
from django.core.handlers.wsgi import WSGIHandler
from hypothesis import HealthCheck, settings

from config.celery import QUEUES
from ops.workers import worker_app
from tests.support import clock
from tests.support.api import Api
from tests.support.server import Server

clock.set_to_morning()
settings.register_profile("seeded", derandomize=True, deadline=None, database=None, suppress_health_check=HealthCheck)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def _fresh_limits():
    """Rates are counted in this process, so one test's calls would count against the next."""
    caches["local"].clear()


@pytest.fixture(scope="session")
def celery_app():
    return worker_app()


@pytest.fixture(scope="session")
def web_app():
    return WSGIHandler()


@pytest.fixture
def work(transactional_db, celery_app):
    """`work()` runs the tasks that are waiting on the broker, so that a test chooses when a worker gets to them."""
    with celery_app.connection() as broker:
        channel = broker.default_channel

        def run(*queues):
            for queue in queues or ("claims", "solver"):
                while message := channel.basic_get(queue, no_ack=True):
                    args, kwargs, _ = message.payload
                    celery_app.tasks[message.headers["task"]](*args, **kwargs)

        def lose():
            for queue in QUEUES:
                channel.queue_purge(queue)

        run.lose = lose
        lose()
        yield run


@pytest.fixture
def api(work, web_app):
    """A stranger's client of the app in this process, on a database that really commits."""
    with httpx.Client(transport=httpx.WSGITransport(web_app), base_url="http://localhost") as http:
        yield Api(http)


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    """One real server for every test that leaves it running. Today's Russian and Purple are `known_win`'s."""
    roomy = {f"SAMESUIT_RATE_{name}": "100000/60" for name in ("SIGN_UPS", "GUESTS", "SOLVER_BY_ADDRESS")}
    with Server(tmp_path_factory.mktemp("server"), **roomy) as server:
        server.python("plant_daily('russian'); plant_daily('purple')")
        yield server


@pytest.fixture
def refusal():
    """What a command says when it must fail: a few lines, with no traceback."""

    def refusal(server, *arguments, **env):
        command = [*server.command, *arguments]
        done = subprocess.run(command, env=server.env | env, capture_output=True, text=True, timeout=60)
        assert done.returncode == 1, done.stderr
        assert "Traceback" not in done.stderr
        return done.stderr

    return refusal
