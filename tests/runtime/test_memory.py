"""No caller can make the server hold much for it."""

import socket

import psutil
import pytest
from websockets.exceptions import ConnectionClosed
from websockets.frames import Frame, Opcode

from tests.support.api import expect
from tests.support.server import Server

MEGABYTE = 2**20


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    """The shared server may be loading the solver for an earlier test, which takes more memory than these allow."""
    with Server(tmp_path_factory.mktemp("memory")) as server:
        server.python("plant_daily()")
        yield server


@pytest.fixture
def flat_memory(server):
    memory = psutil.Process(server.process.pid).memory_info
    before = memory().rss
    yield
    assert memory().rss - before < 20 * MEGABYTE


def test_a_huge_body_is_refused_before_it_has_all_been_sent(server, flat_memory):
    with socket.create_connection(("127.0.0.1", server.port), timeout=60) as wire:
        wire.sendall(b"POST /api/v1/guests HTTP/1.1\r\nHost: localhost\r\nContent-Length: 1000000000\r\n\r\n")
        wire.sendall(b" " * 100_000)
        assert wire.recv(12) == b"HTTP/1.1 413"
        for _ in range(100):
            wire.sendall(b" " * MEGABYTE)


def test_a_huge_frame_closes_the_socket(server, flat_memory):
    with server.api.socket("/leaderboards/russian/today") as frames, pytest.raises(ConnectionClosed):  # noqa: PT012
        frames.connection.send(" " * 100 * MEGABYTE)
        frames.next("error")


def test_a_peer_that_never_reads_is_soon_not_read_either(server, flat_memory):
    with socket.socket() as wire:
        wire.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 4096)
        wire.connect(("127.0.0.1", server.port))
        wire.sendall(
            b"GET /ws/v1/leaderboards/russian/today HTTP/1.1\r\nHost: localhost\r\nConnection: Upgrade\r\n"
            b"Upgrade: websocket\r\nSec-WebSocket-Version: 13\r\nSec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\n\r\n"
        )
        assert wire.recv(12) == b"HTTP/1.1 101"
        wire.settimeout(2)
        # Each frame is answered with a refusal, so a server that kept reading would have to hold 100 MB of them.
        frames = Frame(Opcode.TEXT, b"?" * 100).serialize(mask=True) * 1000
        with pytest.raises((TimeoutError, ConnectionError)):  # noqa: PT012
            for _ in range(1000):
                wire.sendall(frames)
        expect(server.api.get("/variants"), 200)
