"""The base class of every websocket consumer."""

import asyncio
import json
import random
from contextlib import ExitStack, closing, suppress
from typing import Any, cast

from channels.consumer import get_handler_name
from channels.exceptions import StopConsumer
from channels.generic.websocket import AsyncWebsocketConsumer
from channels.utils import await_many_dispatch
from django.urls import path

from common import limits, metrics
from common.problems import Problem, as_problem
from players.models import Player

from . import callers
from .event_queue import EventQueue
from .events import AccessChanged, Event, player_topic
from .threads import in_thread

SECONDS_BETWEEN_CHECKS = 45
SECONDS_FOR_A_SLOW_READER = 10
# A close code is this plus the HTTP status of the reason. It tells the client not to reconnect.
CLOSE_CODE_BASE = 4000


class Socket(AsyncWebsocketConsumer):
    """A subclass fills in `topics`, `open`, `refresh` and, if it takes frames, `receive_frame`. No two run at once.

    Any of them may raise `Problem`. Before the handshake ends it becomes the HTTP answer, and from `receive_frame` an
    error frame. From `refresh` it closes the socket, unless the fault is the server's and trying again could help.
    """

    open_to_strangers = False
    player: Player | None = None
    base_send: Any
    _closed = False

    @classmethod
    def at(cls, route: str) -> Any:
        """A route for `config.asgi`, written as for Django's `path`."""
        return path(route, cast(Any, cls.as_asgi()))

    def topics(self) -> list[str]:
        """The topics to listen to. They are joined before `open`, so that no change can fall between the two."""
        return []

    async def open(self) -> dict[str, Any]:
        """Check that the caller may be here, and return the first frame."""
        raise NotImplementedError

    async def refresh(self, event: Event | None) -> None:
        """Read again and send what changed. With no event this is a routine check, in case one was lost."""
        raise NotImplementedError

    async def receive_frame(self, frame: dict[str, Any]) -> None:
        """Act on a frame from the client."""
        raise Problem("malformed", "This socket only sends.")

    def seconds_to_next_check(self) -> float:
        return SECONDS_BETWEEN_CHECKS * random.uniform(0.67, 1.33)

    def schedule_check(self, seconds: float) -> None:
        """Set the time of the next routine check."""
        self._events.schedule_check(seconds)

    async def send_frame(self, frame: dict[str, Any]) -> None:
        """Send a frame. If the client is gone or has stopped reading, the socket ends."""
        if self._closed:
            return
        try:
            async with asyncio.timeout(SECONDS_FOR_A_SLOW_READER):
                await self.send(json.dumps(frame, separators=(",", ":")))
        except TimeoutError, OSError, RuntimeError:
            self._closed = True

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        """Channels' own loop, with events from its queue where it would read a channel layer."""
        self.scope, self.base_send = scope, send
        with (
            closing(EventQueue()) as self._events,
            ExitStack() as self._until_closed,
            metrics.SOCKETS.track_inprogress(),
            suppress(StopConsumer),
        ):
            await await_many_dispatch([receive, cast(Any, self._events.get)], self.dispatch)

    async def dispatch(self, message: Any) -> None:
        """Channels' own would first go to a thread of its own, to close database connections that it never has."""
        handler = getattr(self, get_handler_name(message)) if isinstance(message, dict) else self._on_event
        await handler(message)
        if self._closed:
            raise StopConsumer

    async def connect(self) -> None:
        try:
            self.player = await in_thread(callers.admit, self.scope, strangers=self.open_to_strangers)
            self._until_closed.enter_context(callers.counted(self.scope, self.player))
            self._events.topics = [*self.topics(), *([player_topic(self.player.pk)] if self.player else [])]
            await self._events.subscribe()
            first = await self.open()
        except Exception as error:
            await self._refuse_handshake(as_problem(error))
            return
        await self.accept()
        await self.send_frame(first)
        self.schedule_check(self.seconds_to_next_check())

    async def receive(self, text_data: str | None = None, bytes_data: bytes | None = None) -> None:
        frame: dict[str, Any] = {}
        try:
            frame = _parse(bytes_data if text_data is None else text_data.encode())
            callers.require_may_write(self.scope)
            await self.receive_frame(frame)
        except Exception as error:
            await self.answer(frame, {"type": "error", **as_problem(error).fields()})

    async def answer(self, request: dict[str, Any], frame: dict[str, Any]) -> None:
        """Send a frame in answer to one of the client's. It repeats any `id`, so the client can tell it from news."""
        await self.send_frame(frame | {"id": request["id"]} if "id" in request else frame)

    async def _refuse_handshake(self, problem: Problem) -> None:
        self._closed = True
        response = problem.response()
        headers = [(name.encode(), value.encode()) for name, value in response.items()]
        await self.base_send({"type": "websocket.http.response.start", "status": problem.status, "headers": headers})
        await self.base_send({"type": "websocket.http.response.body", "body": response.content})

    async def _on_event(self, event: Event | None) -> None:
        try:
            may_be_signed_out = self.player and (event is None or isinstance(event, AccessChanged))
            if may_be_signed_out and await in_thread(callers.identify, self.scope) != self.player:
                raise Problem("unauthenticated", "You are no longer signed in.")
            if event is None:
                # A subscription made while Redis was down did not reach it.
                await self._events.subscribe()
            await self.refresh(event)
            if event is None:
                self.schedule_check(self.seconds_to_next_check())
        except Exception as error:
            problem = as_problem(error)
            if problem.status >= 500:
                self.schedule_check(problem.retry_after or SECONDS_BETWEEN_CHECKS)
            elif not self._closed:
                self._closed = True
                with suppress(OSError, RuntimeError):
                    await self.close(CLOSE_CODE_BASE + problem.status, problem.code)


class NoSuchSocket(Socket):
    open_to_strangers = True

    async def open(self) -> dict[str, Any]:
        raise Problem("not_found", "There is no socket at this address.")


def _parse(data: bytes | None) -> dict[str, Any]:
    if data and len(data) > limits.MAX_BODY_BYTES:
        raise Problem("too_large", f"A frame holds at most {limits.MAX_BODY_BYTES:,} bytes.")
    try:
        frame = json.loads(data or b"")
    except ValueError, RecursionError:
        frame = None
    if not isinstance(frame, dict):
        raise Problem("malformed", 'A frame is a JSON object with a "type".')
    if type(frame.get("id", 0)) not in (str, int):
        raise Problem("malformed", 'The "id" of a frame is text or a whole number.')
    return frame
