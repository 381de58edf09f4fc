"""The HTTP protocol that uvicorn runs for each connection, with limits on how many are open and how long they idle.

It extends uvicorn's h11 protocol, because the httptools one drops the body of a request that offers `Upgrade: h2c`, as
Java's client and `curl --http2` do.
"""

import asyncio
import logging
import resource
from contextlib import suppress
from typing import Any

import h11
from django.core.cache import caches
from uvicorn.protocols.http.h11_impl import H11Protocol

from common.problems import Problem

log = logging.getLogger(__name__)

SECONDS_TO_SEND_A_REQUEST = 30.0
SECONDS_TO_READ_ON = 120.0
# Files that connections leave free for the database, static files and the solver's cache.
RESERVED_FILES = 100
# Websockets stay open, so they may take only this share. Pages, REST and health checks get the rest.
SHARE_FOR_WEBSOCKETS = 0.9


def raise_open_file_limit() -> None:
    """Each connection is an open file, and the usual soft limit of 1,024 is far below what the system allows."""
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    # macOS reports no hard limit, yet refuses large values.
    for wanted in (10_240, 65_536, hard):
        if wanted > soft:
            with suppress(ValueError, OSError):
                resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, hard))


class LimitedProtocol(H11Protocol):
    _request_timer: asyncio.TimerHandle | None = None
    _reading_timer: asyncio.TimerHandle | None = None

    def connection_made(self, transport: Any) -> None:
        super().connection_made(transport)
        if self._has_room(share=1):
            self._time_the_request()

    def data_received(self, data: bytes) -> None:
        super().data_received(data)
        self._time_the_request()

    def handle_websocket_upgrade(self, event: h11.Request) -> None:
        if self._has_room(share=SHARE_FOR_WEBSOCKETS):
            super().handle_websocket_upgrade(event)

    def pause_writing(self) -> None:
        super().pause_writing()
        self._reading_timer = self.loop.call_later(SECONDS_TO_READ_ON, self.transport.abort)

    def resume_writing(self) -> None:
        super().resume_writing()
        if self._reading_timer:
            self._reading_timer.cancel()

    def connection_lost(self, exc: Exception | None) -> None:
        super().connection_lost(exc)
        for timer in filter(None, (self._request_timer, self._reading_timer)):
            timer.cancel()

    def _time_the_request(self) -> None:
        """One deadline covers a whole request, so a byte now and then does not hold the connection open."""
        # A websocket has left `connections`, and uvicorn's pings look after it from then on.
        if self in self.connections and self.conn.their_state in (h11.IDLE, h11.SEND_BODY):
            self._request_timer = self._request_timer or self.loop.call_later(
                SECONDS_TO_SEND_A_REQUEST, self.transport.abort
            )
        elif self._request_timer:
            self._request_timer.cancel()
            self._request_timer = None

    def _has_room(self, *, share: float) -> bool:
        """If there is no room, answer 503 and close."""
        files, _ = resource.getrlimit(resource.RLIMIT_NOFILE)
        if len(self.connections) <= (files - RESERVED_FILES) * share:
            return True
        if caches["local"].add("warned of the open-file limit", True, 60):
            log.error(
                f"Refusing connections: {len(self.connections)} are open, and the limit on open files is {files}. "
                "Raise it with `ulimit -n`, or with LimitNOFILE under systemd."
            )
        answer = Problem("unavailable", "The server is full. Try again soon.", retry_after=5).response()
        answer["Content-Length"], answer["Connection"] = len(answer.content), "close"
        self.transport.write(b"HTTP/1.1 503 Service Unavailable\r\n" + answer.serialize())
        self.transport.close()
        return False
