import shutil
import subprocess
from datetime import timedelta

import pytest
import time_machine
import yaml
from django.utils import timezone

from competitions.races.models import Race, Ticket
from dailies.models import Daily
from games.models import Game
from games.services import analyses
from leaderboard.fair_play.models import Case
from ops import tasks
from players.models import Player
from tests.support.api import expect
from tests.support.deals import known_win, plant_daily, plant_stock
from tests.support.server import ROOT, Server

SEED, LINE = known_win()


def test_metrics_need_their_token_and_show_the_backlog(api, settings):
    settings.DAILY_VARIANTS = ["russian", "purple"]
    plant_daily(), plant_daily(number=1, days_ago=-1), plant_daily(number=2, days_ago=-3)
    player = api.guest()
    player.play(player.start(), LINE)
    plant_stock("yukon", difficulty="hard")
    expect(player.post("/quick-match", variant="purple"), 200)
    Ticket.objects.update(seen_at=timezone.now() + timedelta(seconds=30))
    Race.objects.bulk_create(Race(variant="purple", lobby_closed=closed) for closed in (True, False))
    game = Game.objects.get()
    analyses.ask(game.pk, "hint", version=0, player_id=game.player_id, now=timezone.now())
    for daily, decision in zip(Daily.objects.all(), ("", "released"), strict=False):
        Case.objects.create(player=game.player, daily=daily, held_for="pace", decision=decision)
    assert api.http.get("/metrics", headers={"Authorization": "Bearer "}).status_code == 404
    settings.METRICS_TOKEN = "for prometheus"
    assert api.http.get("/metrics", headers=player.headers).status_code == 404
    with time_machine.travel(timezone.now() + timedelta(seconds=30)):
        text = api.http.get("/metrics", headers={"Authorization": "Bearer for prometheus"}).text
    values = {
        name: float(value) for name, value in (line.rsplit(" ", 1) for line in text.splitlines() if line[0] != "#")
    }
    for waiting in "pending_claim", "solver_question", "held_result":
        assert values[f"samesuit_oldest_{waiting}_seconds"] >= 30
    counts = tuple(f"samesuit_{name}" for name in ("solver", "supply", "races", "quick_match", "held"))
    assert {name: value for name, value in values.items() if name.startswith(counts) and value} == {
        'samesuit_solver_questions{kind="hint"}': 1,
        'samesuit_supply_deals{difficulty="hard",variant="yukon"}': 1,
        'samesuit_races_waiting{variant="purple"}': 1,
        'samesuit_quick_match_players{variant="purple"}': 1,
        'samesuit_held_results{held_for="pace"}': 1,
    }
    assert values['samesuit_supply_deals{difficulty="easy",variant="yukon"}'] == 0
    assert values['samesuit_daily_days_ready{variant="russian"}'] == 2
    assert values['samesuit_daily_days_ready{variant="purple"}'] == 0
    assert values["samesuit_action_seconds_count"] > 0
    assert "samesuit_sockets" in values


def test_only_guests_who_never_won_and_never_came_back_are_pruned(api, work):
    abandoned, winner, returning, named = api.guest(), api.guest(), api.guest(), api.account()
    abandoned.play(abandoned.start(seed=SEED), LINE[:3])
    winner.play(winner.start(seed=SEED), LINE)
    game = returning.start(seed=SEED)
    work("claims")
    with time_machine.travel(timezone.now() + timedelta(days=91)):
        returning.play(game, LINE[:1])
        newcomer = api.guest()
        tasks.prune()
    expect(abandoned.get("/me"), 401, "unauthenticated")
    for kept in (winner, returning, named, newcomer):
        expect(kept.get("/me"), 200)
    assert Player.objects.count() == 4


def test_behind_a_tls_proxy_the_deployment_checks_are_clean_and_its_headers_count(tmp_path):
    proxied = {"SAMESUIT_URL": "https://cards.example", "SAMESUIT_TRUSTED_PROXIES": "127.0.0.1"}
    with Server(tmp_path, **proxied, SAMESUIT_RATE_GUESTS="1/100000000") as server:
        assert "no issues" in server.run("check", "--deploy", "--fail-level", "WARNING")
        assert (
            server.api.http.get("/", headers={"Host": "cards.example"}).headers["Location"] == "https://cards.example/"
        )

        def guest_from(address):
            forwarded = {"Host": "cards.example", "X-Forwarded-Proto": "https", "X-Forwarded-For": address}
            return server.api.request("POST", "/guests", headers=forwarded)

        answers = [guest_from(address) for address in ("192.0.2.1", "192.0.2.2", "192.0.2.1")]
    assert [answer.status_code for answer in answers] == [201, 201, 429]
    assert "max-age" in answers[0].headers["Strict-Transport-Security"]


@pytest.mark.skipif(not shutil.which("docker-compose"), reason="docker-compose is not installed")
def test_the_compose_file_is_valid_has_no_default_secret_and_publishes_only_the_web_port(tmp_path):
    shutil.copy(ROOT / "docker-compose.yml", tmp_path)

    def config(secrets):
        (tmp_path / ".env").write_text(secrets)
        command = [shutil.which("docker-compose"), "config"]
        return subprocess.run(command, cwd=tmp_path, env={"PATH": "/usr/bin:/bin"}, capture_output=True, text=True)

    assert "SECRET_KEY" in config("POSTGRES_PASSWORD=b\n").stderr
    assert "POSTGRES_PASSWORD" in config("SECRET_KEY=a\n").stderr
    services = yaml.safe_load(config("SECRET_KEY=a\nPOSTGRES_PASSWORD=b\n").stdout)["services"]
    assert [name for name, service in services.items() if "ports" in service] == ["web"]
    assert all("healthcheck" in service for service in services.values())
