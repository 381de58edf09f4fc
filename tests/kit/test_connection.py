"""The client, through a relay that loses answers, refuses calls and drops sockets on their way to a real server."""

import socket
import socketserver
import threading
from contextlib import suppress
from itertools import islice
from select import select

import pytest

from samesuit import Client, RefusedError, UnreachableError, connection
from tests.support.backing import spare_port
from tests.support.deals import known_win

SEED, LINE = known_win()
LOSE_THE_ANSWER = None


def answer(status, *headers, body=""):
    """It ends the connection, or the relay could read the next request together with this one's body."""
    head = [f"HTTP/1.1 {status}", *headers, "Connection: close", f"Content-Length: {len(body)}"]
    return "\r\n".join([*head, "", body]).encode()


def problem(status, code, seconds):
    headers = "Content-Type: application/problem+json", f"Retry-After: {seconds}"
    return answer(status, *headers, body=f'{{"code": "{code}", "detail": "Not now."}}')


class Relay(socketserver.ThreadingTCPServer):
    """Each of the next requests meets one of `faults`: an answer in the server's stead, or the loss of the real one."""

    daemon_threads = True

    def __init__(self, port):
        super().__init__(("127.0.0.1", 0), None)
        self.url, self.port = f"http://127.0.0.1:{self.server_address[1]}", port
        self.faults, self.connections = [], []

    def finish_request(self, client, address):
        self.connections.append(client)
        with socket.create_connection(("127.0.0.1", self.port)) as server, suppress(OSError):
            fault = b""
            while data := (source := select([client, server], [], [])[0][0]).recv(65536):
                if source is server:
                    if fault is LOSE_THE_ANSWER:
                        return
                    client.sendall(data)
                    continue
                if data.startswith((b"GET ", b"POST ")):
                    fault = self.faults.pop(0) if self.faults else b""
                    client.sendall(fault or b"")
                if not fault:
                    server.sendall(data)

    def drop_all(self):
        for client in self.connections:
            with suppress(OSError):
                client.shutdown(socket.SHUT_RDWR)


@pytest.fixture
def relay(server):
    with Relay(server.port) as relay:
        threading.Thread(target=relay.serve_forever, args=(0.01,), daemon=True).start()
        yield relay
        relay.shutdown()


@pytest.fixture
def pauses(monkeypatch):
    taken = []
    monkeypatch.setattr(connection, "sleep", taken.append)
    return taken


def test_a_move_whose_answer_is_lost_is_applied_once(bot, relay, pauses):
    game = bot(relay.url).new_game("klondike-1", "1")
    relay.faults = [LOSE_THE_ANSWER, answer("502 Bad Gateway"), LOSE_THE_ANSWER]
    game.play("draw")
    assert (game.version, game.line(), len(pauses)) == (1, ["draw"], 3)


def test_a_create_that_may_have_happened_is_not_sent_again(bot, relay, pauses):
    client = bot(relay.url)
    relay.faults = [LOSE_THE_ANSWER]
    with pytest.raises(UnreachableError, match="may have been carried out"):
        client.new_game("russian", "1")
    relay.faults = [problem("503 Service Unavailable", "unavailable", 1)]
    with pytest.raises(RefusedError, match="unavailable"):
        client.new_game("russian", "1")
    relay.faults = [LOSE_THE_ANSWER]
    client.new_game("russian", daily="today")
    assert [game["mode"] for game in client.games()] == ["daily", "practice"]


def test_it_waits_as_long_as_it_is_told_unless_that_is_beyond_its_patience(bot, relay, pauses):
    client = bot(relay.url)
    relay.faults = [problem("429 Too Many Requests", "rate_limited", 7), problem("503 Busy", "dealing", 2)]
    client.new_game("russian", "1")
    assert (list(map(int, pauses)), len(list(client.games()))) == ([7, 2], 1)
    relay.faults = [problem("429 Too Many Requests", "rate_limited", 61)]
    with pytest.raises(RefusedError) as refused:
        client.me()
    assert (refused.value.code, refused.value.fields["retry_after"], len(pauses)) == ("rate_limited", 61, 2)


def test_a_dropped_socket_connects_again_and_a_revoked_token_ends_it(bot, relay, pauses):
    client = bot(relay.url)
    first = client.new_game("russian", daily="today")
    games = client.started_games(timeout=60)
    assert next(games).id == first.id
    second = client.new_game("purple", daily="today")
    relay.faults = [answer("503 Service Unavailable")]
    relay.drop_all()
    assert (next(games).id, len(pauses)) == (second.id, 2)
    with pytest.raises(TimeoutError):
        list(islice(client.events(timeout=0.2), 3))
    client.request("DELETE", f"/tokens/{client.token[:15]}")
    for frames in (games, client.events()):
        with pytest.raises(RefusedError, match="unauthenticated"):
            next(frames)


def test_mistakes_in_setting_up_are_explained_at_once(relay, pauses):
    with pytest.raises(ValueError, match="starts with http"):
        Client("127.0.0.1:8000")
    with Client(f"http://127.0.0.1:{spare_port()}") as client:
        for call in (client.me, lambda: next(client.events())):
            with pytest.raises(UnreachableError, match="Is `samesuit serve` running"):
                call()
    with Client(f"{relay.url}/api/v1/") as client:
        with pytest.raises(RefusedError, match="Call sign_up"):
            client.new_game("russian")
        with pytest.raises(RefusedError, match="password"):
            client.sign_in("nobody", "wrong")
        relay.faults = [answer("200 OK", body="<html>"), answer("301 Moved", f"Location: {relay.url}/new")]
        with pytest.raises(UnreachableError, match="did not answer with JSON"):
            client.me()
        with pytest.raises(RefusedError, match=r"It points to http.*/new"):
            client.me()
    assert pauses == []


def test_an_export_gives_each_daily_its_results_and_never_ends_short_in_silence(bot, relay):
    client = bot(relay.url)
    body = '{"commitment": "a"}\n{"rank": 1}\n{"rank": 2}\n{"commitment": "b"}\n{"rank": 3}\n'
    relay.faults = [answer("200 OK", body=body), answer("200 OK", body=body)[:-3]]
    dailies = client.export_dailies("russian", first="today")
    assert [[row["rank"] for row in daily["results"]] for daily in dailies] == [[1, 2], [3]]
    dailies = client.export_dailies("russian", first="today")
    assert next(dailies)["commitment"] == "a"
    relay.drop_all()
    with pytest.raises(UnreachableError, match="cut short"):
        next(dailies)
