import json
import re
import signal
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from uuid import uuid4

import pytest
from websockets.exceptions import ConnectionClosed, InvalidStatus

from tests.support.api import Api, expect, until
from tests.support.races import call, column, game_of, heard, lobby, race_server, read, secrets_of
from tests.support.server import ROOT

CARD = re.compile(r"\b[A2-9TJQK][CDHS]\b")
MOVE = re.compile(r"\b(t\d+|w|f\d*|c\d*)-(t\d+|f|c)\b")


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with race_server(tmp_path_factory.mktemp("races")) as server:
        yield server
    assert "Traceback" not in server.log


def watch(client, race):
    return client.socket(f"/races/{race['id']}")


def started(server, *players, **options):
    """A running race, and a line that wins it."""
    race = lobby(*players, **options)
    with watch(server.api, race) as socket:
        expect(call(players[0], race, "start"), 200)
        return heard(socket, "running"), secrets_of(server, race)[1]


def test_eight_clients_race_over_sockets_and_all_hear_one_result(server):
    players = [server.api.guest() for _ in range(8)]
    race = lobby(*players)

    def run(player, socket):
        game = {"id": heard(socket, "running")["game"], "version": 0}
        with player.socket(f"/games/{game['id']}") as table:
            table.next()
            for move in secrets_of(server, race)[1]:
                game = table.act(game, move)["game"]
        return heard(socket, "finished"), player.decided(game["claim"])

    with ExitStack() as sockets, ThreadPoolExecutor(8) as threads:
        runs = [threads.submit(run, player, sockets.enter_context(watch(player, race))) for player in players]
        expect(call(players[0], race, "start"), 200)
        ends, claims = zip(*(run.result() for run in runs), strict=True)

    assert [end["seat"] for end in ends] == list(range(1, 9))
    assert all(end["players"] == ends[0]["players"] for end in ends)
    assert column(ends[0], "seconds") == [claim["seconds"] for claim in claims]
    by_place = sorted(ends[0]["players"], key=lambda player: player["place"])
    assert [player["place"] for player in by_place] == list(range(1, 9))
    assert [player["seconds"] for player in by_place] == sorted(column(ends[0], "seconds"))


def test_until_the_end_no_byte_to_an_opponent_or_a_spectator_has_a_seed_card_move_or_game(server):
    """At Yukon, of which no deal is planted, so that the race waits for a real secret one."""
    winner, opponent = server.api.account(), server.api.guest()
    onlookers = [opponent, server.api.guest(), server.api]
    race, received = lobby(winner, opponent, variant="yukon"), []
    expect(call(winner, race, "pacers", pace=2), 201)
    path = f"/races/{race['id']}"
    # The page names cards in its ornaments and rules. What it holds before there is a deal can tell nothing of one.
    before_the_deal = set(server.api.http.get(path).text.splitlines())

    def look():
        for client in onlookers:
            answers = [client.get(asked) for asked in (path, f"{path}/replays", "/races", "/races/live")]
            answers.append(client.http.get(path, headers=client.headers))
            assert [answer.status_code for answer in answers[:2] + answers[-1:]] == [200, 403, 200]
            for answer in answers:
                received.extend([str(answer.headers.multi_items()), *set(answer.text.splitlines()) - before_the_deal])

    with ExitStack() as stack:
        sockets = [stack.enter_context(watch(client, race)) for client in onlookers]
        expect(call(winner, race, "start"), 200)
        look()
        for socket in sockets:
            heard(socket, "running")
        seed, line = secrets_of(server, race)
        game = game_of(winner, race)
        own = json.dumps(game)
        for part in (line[:20], line[20:]):
            game = winner.play(game, part)
            for socket in sockets:
                heard(socket, lambda race, game=game: column(race, "moves")[0] == game["moves"])
            look()
        until(lambda: column(read(winner, race), "status") == ["won", "playing", "won"])
        look()
        table = stack.enter_context(winner.socket(f"/games/{game['id']}"))
        assert table.next()["game"]["seed"] is None
        expect(call(opponent, race, "resign"), 200)
        assert table.next("game")["game"]["seed"] == seed
        for socket in sockets:
            heard(socket, "finished")
            received += socket.received

    # Ids and tokens are random letters, which may spell anything.
    everything = " ".join(received)
    words = re.sub(r"[\w-]{32,}", "", everything)
    assert (CARD.findall(words), MOVE.findall(words)) == ([], [])
    assert game["id"] not in everything
    assert seed not in everything
    assert "seed" not in words
    assert CARD.search(own)
    assert MOVE.search(own)
    assert expect(server.api.get(f"{path}/replays"), 200)["seed"] == seed


def test_a_race_survives_the_server_being_killed_and_both_players_come_back(server):
    first, second = server.api.guest(), server.api.guest()
    race, line = started(server, first, second)
    second.play(game_of(second, race), line[:10])
    first.play(game_of(first, race), line)
    server.stop(signal.SIGKILL)
    server.start()
    with watch(second, race) as socket:
        back = heard(socket, lambda race: column(race, "place") == [1, None])
        assert (back["ends_at"], column(back, "moves")) == (race["ends_at"], [len(line), 10])
        second.play(game_of(second, race), line[10:])
        assert column(heard(socket, "finished"), "place") == [1, 2]


def test_the_socket_tells_of_the_lobby_the_limit_and_the_rematch(server):
    maker, guest = server.api.guest(), server.api.guest()
    race = lobby(maker, time_limit=1)
    with watch(maker, race) as socket:
        assert socket.next() == {"type": "race", "race": race | {"now": json.loads(socket.received[0])["race"]["now"]}}
        expect(call(guest, race, "join"), 200)
        assert column(socket.next()["race"], "seat") == [1, 2]
        socket.send(type="start")
        assert socket.next()["code"] == "malformed"
        expect(call(maker, race, "start"), 200)
        assert column(heard(socket, "finished"), "place") == [1, 1]
        following = expect(call(guest, race, "rematch"), 200)
        assert heard(socket, lambda race: race["rematch"])["rematch"] == following["id"]


def test_a_socket_closes_when_its_lobby_goes_or_its_token_is_revoked_and_a_strangers_stays(server):
    maker, guest = server.api.guest(), server.api.account()
    race = lobby(maker, guest)
    with watch(guest, race) as revoked, watch(server.api, race) as stranger:
        expect(call(guest, race, "leave"), 204)
        expect(guest.request("DELETE", f"/tokens/{guest.token[:15]}"), 204)
        with pytest.raises(ConnectionClosed, match="4401"):
            heard(revoked, "finished")
        heard(stranger, lambda race: len(race["players"]) == 1)
        expect(call(maker, race, "leave"), 204)
        with pytest.raises(ConnectionClosed, match="4404"):
            heard(stranger, "finished")
    for client, race_id, status in ((server.api, uuid4(), 404), (Api(server.api.http, guest.token), race["id"], 401)):
        with pytest.raises(InvalidStatus, match=str(status)), watch(client, {"id": race_id}):
            pass


def test_the_example_enters_quick_match_and_races_a_pacer(server):
    command = [sys.executable, ROOT / "examples" / "race.py", server.url]
    done = subprocess.run(command, capture_output=True, text=True, timeout=180)
    assert done.returncode == 0, done.stderr
    assert re.search(r"bot-\w+: won", done.stdout)
    assert "Pacer 1:00: won" in done.stdout


def test_the_tickets_socket_tells_of_the_offer_and_the_match_and_closes_if_the_search_is_stopped(server):
    player, other = server.api.guest(), server.api.guest()
    expect(player.post("/quick-match", variant="russian"), 200)
    with player.socket("/quick-match") as socket:
        until(lambda: socket.next("ticket")["ticket"]["pacer_offered"])
        expect(player.request("DELETE", "/quick-match"), 204)
        with pytest.raises(ConnectionClosed, match="4404"):
            socket.next()
    expect(player.post("/quick-match", variant="russian"), 200)
    with player.socket("/quick-match") as socket:
        race_id = expect(other.post("/quick-match", variant="russian"), 200)["race"]
        assert until(lambda: socket.next("ticket")["ticket"]["race"]) == race_id
