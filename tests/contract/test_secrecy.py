"""All that a player can get during an open contest, from every route there is, searched for secrets."""

import itertools
from datetime import timedelta
from hashlib import sha256

import pytest
import time_machine
from django.test import Client

from games.kinds import KINDS
from games.serializers import GameSerializer
from players.models import Player
from tests.support.api import expect
from tests.support.deals import plant_daily, plant_stock
from tests.support.races import call, heard, lobby, secrets_of
from tests.support.routes import addresses
from tests.support.server import Server

from .entering import ENTER
from .leaks import Secrets, secret_deal

# One variant of each of the solver's families that hides cards. The daily plays all, and other kinds take turns.
FAMILIES = ["russian", "klondike-1", "spider-1"]
CASES = [("daily", variant) for variant in FAMILIES]
CASES += zip([kind for kind in ENTER if kind != "daily"], itertools.cycle(FAMILIES))
# Pages that teach or offer practice draw deals of their own, and the schema has examples.
ILLUSTRATED = ("/rules", "/learn", "/practice", "/api/v1/schema")


def illegal_moves(secrets):
    tries = itertools.product(range(1, 8), ["f", "t1"], ["", ":3", ":12"])
    return [move for source, target, size in tries if (move := f"t{source}-{target}{size}") not in secrets.legal]


def test_every_kind_of_contest_is_tried():
    assert ENTER.keys() == KINDS.keys()


@pytest.mark.parametrize(("kind", "variant"), CASES)
def test_no_seed_unseen_card_or_move_leaves_the_server(api, work, settings, kind, variant):
    settings.DAILY_VARIANTS = []
    secrets, (coming_seed, coming_line) = Secrets(variant), secret_deal(variant, 1)
    player, rival, browser = api.account("player"), api.account("rival"), Client()
    values = {"variant": [variant], "scope": [variant, "overall"], "period": ["week"], "seed": ["1"]}
    values |= {"name": ["player", "rival"], "day": ["today", "2027-03-02"], "round": [1, 2]}

    received = []
    with time_machine.travel("2027-03-01 12:00Z", tick=False) as clock:
        browser.force_login(Player.objects.get(username="player"))
        cookie = {"Cookie": "; ".join(f"{name}={morsel.value}" for name, morsel in browser.cookies.items())}
        plant_daily(variant, days_ago=-1, seed=coming_seed, line=list(map(str, coming_line)))
        game, rivals, ids = ENTER[kind](
            plant_stock(variant, seed=secrets.seed, line=secrets.line), player, rival, clock
        )
        assert (game["mode"], game["seed"]) == (kind, None)
        if rivals:
            clock.shift(timedelta(minutes=1))
            won = rival.play(rivals, secrets.line)
            ids += [won["id"], won["claim"]["id"]]

        api.http.event_hooks["response"] = [lambda r: received.append((r.url.path, f"{r.headers}{r.read().decode()}"))]
        game = player.play(game, secrets.played)
        for move in illegal_moves(secrets):
            expect(player.act(game, move), 422, "illegal_move")
        expect(player.act(game | {"version": 0}, "restart"), 409, "stale_version")
        work("claims")
        days = f"?variant={variant}&from=2027-02-20&to=2027-03-10"
        ranges = [f"/api/v1/{path}{days}" for path in ("dailies", "dailies/export", "races/export")]
        assert [api.http.get(address).status_code for address in ranges] == [200] * 3
        for address in {*addresses(values | {"id": [game["id"], *ids]}), *ranges}:
            # A stranger can get nothing from the API that the player cannot, but some pages are only for strangers.
            for headers in [cookie] if address.startswith("/api/") else [cookie, {}]:
                api.http.cookies.clear()
                assert api.http.get(address, headers=headers).status_code < 500, address

    assert len(received) > 200
    commitment = sha256(f"{variant}:{coming_seed}".encode()).hexdigest()
    for path, text in received:
        assert not any(secret in text for secret in (secrets.seed, coming_seed, commitment)), path
        if not path.startswith(ILLUSTRATED):
            assert secrets.found_in(text) == [], path


LEAKS = {
    "a hint": lambda shown, game, secrets: shown | {"hint": secrets.next_move},
    "a hint in the order of the moves": lambda shown, game, secrets: (
        shown | {"legal_moves": shown["legal_moves"][::-1]}
    ),
    "a face-down card": lambda shown, game, secrets: shown | {"under": game.state.position.columns[-1][0]},
    "the seed": lambda shown, game, secrets: shown | {"seed": game.seed},
}


@pytest.mark.parametrize("variant", FAMILIES)
def test_the_search_finds_planted_leaks(api, monkeypatch, variant):
    secrets, player, honest = Secrets(variant), api.guest(), GameSerializer.to_representation
    plant_daily(variant, seed=secrets.seed, line=secrets.line)
    path = f"/games/{player.play(player.start(variant), secrets.played)['id']}"
    assert secrets.found_in(player.get(path).text) == []
    for name, leak in LEAKS.items():
        monkeypatch.setattr(
            GameSerializer, "to_representation", lambda self, game, leak=leak: leak(honest(self, game), game, secrets)
        )
        assert secrets.found_in(player.get(path).text), name


def test_sockets_and_the_log_keep_the_same_secrets(tmp_path):
    secrets = Secrets("russian")
    seed, line = secrets.seed, secrets.line
    with Server(tmp_path, SAMESUIT_RACE_COUNTDOWN="0.2") as server:
        server.python(f"plant_daily(seed={seed!r}, line={line})")
        player, rival = server.api.account(), server.api.account()
        game = player.start()
        with (
            player.socket(f"/games/{game['id']}?updates=all") as table,
            player.socket("/leaderboards/russian/today") as board,
            player.socket("/events") as events,
        ):
            table.next(), board.next(), events.next()
            for move in secrets.played:
                game = table.act(game, move)["game"]
            for move in illegal_moves(secrets):
                assert table.act(game, move)["type"] == "error"
            player.submit(game, [*line[:-30], "t7-t1:9"])
            assert table.next("claim")["claim"]["status"] == "rejected"

        planted = Secrets("klondike-1")
        server.python(f"plant_stock('klondike-1', seed={planted.seed!r}, line={planted.line})")
        race = lobby(player, rival, variant="klondike-1")
        with player.socket(f"/races/{race['id']}") as lanes, rival.socket("/events") as rivals_events:
            rivals_events.next()
            expect(call(player, race, "start"), 200)
            # A worker may have added to the supply since the lobby was made, and the race takes any deal of it.
            racing = Secrets("klondike-1", secrets_of(server, race))
            rival.play(rivals_events.next("game_started")["game"], racing.line)
            heard(lanes, lambda race: race["players"][1]["status"] == "won")

    for frame in [*table.received, *board.received, *events.received, server.log]:
        assert secrets.found_in(frame) == [], frame
    for frame in [*lanes.received, *rivals_events.received, server.log]:
        assert racing.found_in(frame) == [], frame
    assert player.token not in server.log
