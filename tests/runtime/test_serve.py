import signal
import socket
import stat

import psutil
import pytest

from tests.support.api import expect, until
from tests.support.deals import known_win
from tests.support.server import Server

SEED, LINE = known_win()


def test_work_left_pending_resumes_on_the_next_start_and_both_signals_stop_it_cleanly(tmp_path):
    with Server(tmp_path, from_nothing=True) as server:
        player = server.api.account()
        game = player.play(player.start(seed=SEED), LINE[:5])
        assert server.stop(signal.SIGINT) == 0
        claim_id = server.python(
            "from django.utils.timezone import now; from games.models import *; game = Game.objects.get()\n"
            "Analysis.objects.create(game=game, kind='hint', version=5, due_at=now())\n"
            "print(game.claims.create(line=' '.join(known_win()[1]), moves=1, received_at=now()).pk)"
        ).strip()
        server.start()
        assert player.decided({"id": claim_id})["status"] == "verified"
        until(lambda: player.get(f"/games/{game['id']}/hint").status_code == 200)
        assert expect(player.get(f"/games/{game['id']}"), 200)["position"] == game["position"]
        assert server.stop(signal.SIGTERM) == 0
    assert [line for line in server.log.splitlines() if not line.startswith("Samesuit is at")] == []


@pytest.fixture(scope="module")
def default(tmp_path_factory):
    with Server(
        tmp_path_factory.mktemp("default"), from_nothing=True, REDIS_URL="", SAMESUIT_RATE_GUESTS="2/100000000"
    ) as server:
        yield server


def test_the_defaults_are_safe(default):
    listening = [c.laddr.ip for c in psutil.Process(default.process.pid).net_connections() if c.status == "LISTEN"]
    assert set(listening) == {"127.0.0.1"}
    for private in (data := default.folder / "data", data / "secret-key", *data.glob("*.sqlite3*")):
        assert stat.S_IMODE(private.stat().st_mode) & 0o077 == 0
    assert default.api.http.get("/", headers={"Host": "elsewhere.example"}).status_code == 400
    assert "URLconf" not in default.api.http.get("/no-such-page").text


def test_a_forwarded_address_does_not_get_round_a_limit(default):
    answers = [default.api.request("POST", "/guests", headers={"X-Forwarded-For": f"192.0.2.{n}"}) for n in range(3)]
    assert [answer.status_code for answer in answers] == [201, 201, 429]


def test_a_second_server_on_one_data_folder_is_refused(default, refusal):
    assert "in use by a running server" in refusal(default, "serve", "--port", "0")


def test_settings_that_do_not_fit_stop_the_start(tmp_path, refusal):
    wrong = {"SAMESUIT_DAILY_VARIANTS": "whist", "SAMESUIT_RATE_GAMES": "lots", "SAMESUIT_URL": "https://cards.example"}
    server = Server(tmp_path, **wrong)
    message = refusal(server, "serve", "--port", str(server.port))
    assert all(name in message for name in wrong)


def test_a_port_in_use_is_named(tmp_path, refusal):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        assert "Try another --port" in refusal(Server(tmp_path), "serve", "--port", str(taken.getsockname()[1]))


@pytest.mark.parametrize("path", ["/api/v1/variants/", "/api/v1/games/not-an-id", "/api/v2/games"])
def test_an_unknown_call_is_a_problem_too(api, path):
    expect(api.http.post(path), 404, "not_found")


def test_serving_pages_and_calls_does_not_load_numba(tmp_path):
    code = "import config.asgi, config.urls; print('numba' in sys.modules, 'games.services.chances' in sys.modules)"
    assert Server(tmp_path, REDIS_URL="").python(code).split() == ["False", "True"]
