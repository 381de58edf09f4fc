"""What every websocket shares: who is calling, limits, worded refusals, and hearing events."""

import asyncio
import json
import random
from collections import Counter
from importlib import import_module
from io import BytesIO
from typing import Any, cast

from channels.consumer import get_handler_name
from channels.generic.websocket import AsyncWebsocketConsumer
from django.conf import settings
from django.contrib.auth import get_user
from django.core.exceptions import DisallowedHost
from django.core.handlers.asgi import ASGIRequest
from django.urls import path

from common import cookies, limits, metrics
from common.problems import HOW_TO_SIGN_IN, Problem, as_problem
from players import tokens
from players.models import Player

from . import hub
from .events import AccessChanged, Event, player_topic
from .threads import in_thread

SECONDS_BETWEEN_CHECKS = 45
SECONDS_FOR_A_SLOW_READER = 10
MOST_SOCKETS_A_PLAYER = 64
MOST_STRANGERS_AN_ADDRESS = 256
CLOSED_FOR_GOOD = 4000
"""Plus the HTTP status of the reason."""

_open: Counter[int | str] = Counter()
"""This process's sockets, by player or by a stranger's address."""


def _handshake(scope: Any) -> ASGIRequest:
    return ASGIRequest({**scope, "method": "GET"}, BytesIO())


def identify(scope: Any) -> Player | None:
    """The player behind a handshake: by its token, or by its cookie if the page that opened it is ours.

    A token is left in `scope["token"]`, so that each frame can be checked against what it allows.
    """
    request = _handshake(scope)
    scheme, _, token = request.headers.get("Authorization", "").partition(" ")
    if scheme.lower() == "bearer":
        scope["token"] = tokens.find(token.strip())
        return scope["token"].user
    key = cookies.session_key(request)
    if not key:
        return None
    try:
        ours = [f"{'https' if scope.get('scheme') == 'wss' else 'http'}://{request.get_host()}"]
    except DisallowedHost:
        ours = []
    if request.headers.get("Origin") not in ours + settings.CSRF_TRUSTED_ORIGINS:
        raise Problem("forbidden", "A cookie opens a socket only from this site's own pages. Programs send a token.")
    request.session = import_module(settings.SESSION_ENGINE).SessionStore(key)
    player = get_user(request)
    return player if isinstance(player, Player) else None


class Socket(AsyncWebsocketConsumer):
    """A subclass fills in `topics`, `open`, `refresh` and, if it takes frames, `take`. No two run at once.

    Any of them may raise `Problem`: before the handshake ends it is the HTTP answer, from `take` it is an error frame,
    and from `refresh` it closes the socket, unless trying again could help.
    """

    open_to_strangers = False
    player: Player | None = None
    base_send: Any
    _closed = False
    _caller: int | str | None = None
    _life: asyncio.Timeout
    _reader: asyncio.Task[None] | None = None
    _timer: asyncio.TimerHandle | None = None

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
        """Read again and send what changed, after this event or, with none, at a routine check."""
        raise NotImplementedError

    async def take(self, frame: dict[str, Any]) -> None:
        raise Problem("malformed", "This socket only sends.")

    def seconds_to_next_check(self) -> float:
        return SECONDS_BETWEEN_CHECKS * random.uniform(0.67, 1.33)

    async def tell(self, frame: dict[str, Any]) -> None:
        if self._closed:
            return
        try:
            async with asyncio.timeout(SECONDS_FOR_A_SLOW_READER):
                await self.send(json.dumps(frame, separators=(",", ":")))
        except (TimeoutError, OSError, RuntimeError):
            # The peer is gone or has stopped reading.
            self._closed = True
            self._life.reschedule(0)

    def check_in(self, seconds: float) -> None:
        """Set the time of the next routine check."""
        if self._timer:
            self._timer.cancel()
        self._timer = asyncio.get_running_loop().call_later(seconds, self._hear, None)

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        self._hub = hub.attach()
        self._joined: list[str] = []
        self._heard: dict[Event | None, None] = {}
        self._turn = asyncio.Lock()
        self.scope, self.base_send = scope, send
        metrics.SOCKETS.inc()
        try:
            # Channels' own loop would start a task for each frame, and send each through one thread for all sockets.
            async with asyncio.timeout(None) as self._life:
                while not self._closed and (message := await receive())["type"] != "websocket.disconnect":
                    async with self._turn:
                        await getattr(self, get_handler_name(message))(message)
        except TimeoutError:
            pass
        finally:
            if self._caller is not None:
                _open[self._caller] -= 1
                if not _open[self._caller]:
                    del _open[self._caller]
            metrics.SOCKETS.dec()
            self._closed = True
            for waiting in (self._timer, self._reader):
                if waiting:
                    waiting.cancel()
            for topic in self._joined:
                await self._hub.leave(topic, self._hear)

    async def websocket_connect(self, message: Any) -> None:
        try:
            self.player, self._caller = await in_thread(self._admit)
            _open[self._caller] += 1
            if _open[self._caller] > (MOST_SOCKETS_A_PLAYER if self.player else MOST_STRANGERS_AN_ADDRESS):
                raise Problem("rate_limited", "You have too many sockets open. Close some.", retry_after=5)
            self._joined = self.topics()
            if self.player:
                self._joined.append(player_topic(self.player.pk))
            await self._join()
            first = await self.open()
        except Exception as error:
            await self._refuse(as_problem(error))
            return
        await self.accept()
        await self.tell(first)
        self.check_in(self.seconds_to_next_check())

    async def receive(self, text_data: str | None = None, bytes_data: bytes | None = None) -> None:
        try:
            if token := self.scope.get("token"):
                tokens.check(token, writing=True)
            await self.take(_parse(bytes_data if text_data is None else text_data.encode()))
        except Exception as error:
            await self.tell({"type": "error", **as_problem(error).fields()})

    def _admit(self) -> tuple[Player | None, int | str]:
        player = identify(self.scope)
        caller = player.pk if player else limits.address(_handshake(self.scope))
        limits.spend("sockets", caller)
        if player is None and not self.open_to_strangers:
            raise Problem("unauthenticated", HOW_TO_SIGN_IN)
        return player, caller

    async def _join(self) -> None:
        await asyncio.gather(*(self._hub.join(topic, self._hear) for topic in self._joined))

    async def _refuse(self, problem: Problem) -> None:
        self._closed = True
        response = problem.response()
        headers = [(name.encode(), value.encode()) for name, value in response.items()]
        await self.base_send({"type": "websocket.http.response.start", "status": problem.status, "headers": headers})
        await self.base_send({"type": "websocket.http.response.body", "body": response.content})

    def _hear(self, event: Event | None) -> None:
        """Equal events that are still waiting count once, so a busy topic costs a slow socket nothing."""
        if not self._closed:
            self._heard[event] = None
            if self._reader is None:
                self._reader = asyncio.create_task(self._read_events())

    async def _read_events(self) -> None:
        while self._heard and not self._closed:
            async with self._turn:
                event = next(iter(self._heard))
                del self._heard[event]
                try:
                    await self._act_on(event)
                except Exception as error:
                    await self._fail(as_problem(error))
        self._reader = None

    async def _act_on(self, event: Event | None) -> None:
        in_doubt = self.player and (event is None or isinstance(event, AccessChanged))
        if in_doubt and await in_thread(identify, self.scope) != self.player:
            raise Problem("unauthenticated", "You are no longer signed in.")
        if event is None:
            await self._join()
        await self.refresh(event)
        if event is None:
            self.check_in(self.seconds_to_next_check())

    async def _fail(self, problem: Problem) -> None:
        if problem.status >= 500:
            self.check_in(problem.retry_after or SECONDS_BETWEEN_CHECKS)
        elif not self._closed:
            self._closed = True
            await self.close(CLOSED_FOR_GOOD + problem.status, problem.code)


class NoSuchSocket(Socket):
    open_to_strangers = True

    async def open(self) -> dict[str, Any]:
        raise Problem("not_found", "There is no socket at this address.")


def _parse(data: bytes | None) -> dict[str, Any]:
    if data and len(data) > limits.MOST_BYTES:
        raise Problem("too_large", f"A frame holds at most {limits.MOST_BYTES:,} bytes.")
    try:
        frame = json.loads(data or b"")
    except (ValueError, RecursionError):
        frame = None
    if not isinstance(frame, dict):
        raise Problem("malformed", 'A frame is a JSON object with a "type".')
    return frame
