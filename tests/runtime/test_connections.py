"""Unusual clients, silent ones, and more of them than the process can hold."""

import json
import socket
from contextlib import ExitStack
from threading import Thread

import pytest
import uvicorn
from websockets.exceptions import InvalidStatus
from websockets.sync.client import connect

from live import protocol
from tests.support.api import PASSWORD, expect, until
from tests.support.server import SAMESUIT, Server


def test_a_request_that_offers_http2_keeps_its_body(server):
    offer = {"Connection": "Upgrade, HTTP2-Settings", "Upgrade": "h2c", "HTTP2-Settings": "AAMAAABk"}
    body = json.dumps({"username": "java", "password": PASSWORD}).encode()
    expect(server.api.request("POST", "/players", content=body, headers=offer), 201)
    expect(server.api.request("POST", "/tokens", content=iter([body]), headers=offer), 201)
    assert "upgrade" not in server.log


def test_the_soft_limit_on_files_is_raised_and_the_hard_one_is_refused_in_words(tmp_path):
    limited = ("sh", "-c", 'ulimit -Sn 40; ulimit -Hn 160; exec "$@"', "sh", *SAMESUIT)
    with Server(tmp_path, command=limited, REDIS_URL="") as server, ExitStack() as stack:
        player, opened = server.api.guest(), []
        path = f"/games/{player.start(seed='1')['id']}"
        with pytest.raises(InvalidStatus, match="503") as refusal:
            opened.extend(stack.enter_context(player.socket(path)) for _ in range(200))
        assert len(opened) > 40
        assert json.loads(refusal.value.response.body)["code"] == "unavailable"
        expect(server.api.http.get("/readyz"), 200)

        silent = [stack.enter_context(socket.create_connection(("127.0.0.1", server.port), 60)) for _ in range(20)]
        assert silent[-1].recv(12) == b"HTTP/1.1 503"
        assert server.log.count("the limit on open files is 160") == 1


@pytest.fixture
def impatient(monkeypatch):
    """The address of a server that waits only a moment. It echoes on a websocket, and never ends an HTTP answer."""

    async def application(scope, receive, send):
        await receive()
        if scope["type"] == "websocket":
            await send({"type": "websocket.accept"})
            await send({"type": "websocket.send", "text": (await receive())["text"]})
            return
        if scope["method"] == "GET":
            await send({"type": "http.response.start", "status": 200})
            await send({"type": "http.response.body", "body": bytes(30_000_000), "more_body": True})
        while (await receive())["type"] != "http.disconnect":
            pass

    monkeypatch.setattr(protocol, "SECONDS_TO_SEND_A_REQUEST", 0.5)
    monkeypatch.setattr(protocol, "SECONDS_TO_READ_ON", 0.5)
    server = uvicorn.Server(uvicorn.Config(application, http=protocol.LimitedProtocol, lifespan="off", log_config=None))
    with socket.create_server(("127.0.0.1", 0)) as listener:
        (thread := Thread(target=server.run, args=([listener],), daemon=True)).start()
        until(lambda: server.started)
        yield listener.getsockname(), server.server_state.connections
        server.should_exit = True
        thread.join()


def test_a_connection_that_stalls_at_any_point_is_closed_but_a_quiet_websocket_is_not(impatient):
    address, connections = impatient
    beginnings = (
        b"",
        b"GET / HTTP/1.1\r\nHo",
        b"POST / HTTP/1.1\r\nHost: a\r\nContent-Length: 9\r\n\r\n{",
        b"GET / HTTP/1.1\r\nHost: a\r\n\r\n",
    )
    with connect(f"ws://127.0.0.1:{address[1]}", proxy=None) as websocket, ExitStack() as stack:
        wires = [stack.enter_context(socket.create_connection(address, 60)) for _ in beginnings]
        for wire, beginning in zip(wires, beginnings, strict=True):
            wire.sendall(beginning)
        assert wires[-1].recv(12) == b"HTTP/1.1 200"
        until(lambda: len(connections) == 1, seconds=20)
        websocket.send("still here")
        assert websocket.recv() == "still here"
