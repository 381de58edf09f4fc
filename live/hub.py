"""Delivers events: directly to the sockets of this process, and to other processes through Channels' Redis layer.

The usual way is a channel for each socket. But Channels' in-memory layer scans every channel for each message, so a
move would cost more with each socket that is open, and with the Redis layer no socket opens while Redis is down.
"""

import asyncio
import logging
import secrets
from collections import deque
from collections.abc import Awaitable, Callable, Iterable
from threading import Lock, Thread
from typing import Any

from channels.layers import get_channel_layer
from django.conf import settings
from django.db import transaction

from . import events
from .events import Event

log = logging.getLogger(__name__)

type Listener = Callable[[Event], None]
SECONDS_FOR_REDIS = 1.0
MAX_UNSENT_EVENTS = 5000
GROUP = "events"
# A busy web process sends its events in batches, so that no move pays for a message of its own.
SECONDS_BETWEEN_BATCHES = 0.025


class Hub:
    """The listeners in this process. It hears every other process's events, and passes on those that are wanted."""

    def __init__(self, loop: asyncio.AbstractEventLoop, *, seconds_between_sends: float = 0) -> None:
        self.loop, self.seconds_between_sends = loop, seconds_between_sends
        self.listeners: dict[str, set[Listener]] = {}
        self.layer: Any = get_channel_layer() if settings.REDIS_URL else None
        self.origin = secrets.token_hex(8)
        self.outbox: deque[Event] = deque(maxlen=MAX_UNSENT_EVENTS)
        self.sender: asyncio.Task[None] | None = None
        self.receiver: asyncio.Task[None] | None = None
        self.channel = ""
        self.is_subscribed = False

    async def join(self, topics: Iterable[str], listener: Listener) -> None:
        """Joining again is free, and mends a subscription that failed while Redis was down."""
        for topic in topics:
            self.listeners.setdefault(topic, set()).add(listener)
        if self.layer and not self.is_subscribed:
            self.is_subscribed |= await self._try_redis(self._subscribe())

    def leave(self, topics: Iterable[str], listener: Listener) -> None:
        for topic in topics:
            listeners = self.listeners.get(topic, set())
            listeners.discard(listener)
            if not listeners:
                self.listeners.pop(topic, None)

    def deliver(self, event: Event) -> None:
        self._deliver_here(event)
        if self.layer:
            self.outbox.append(event)
            if self.sender is None or self.sender.done():
                self.sender = self.loop.create_task(self._send_outbox())

    def _deliver_here(self, event: Event) -> None:
        for listener in self.listeners.get(event.topic, ()):
            listener(event)

    async def _send_outbox(self) -> None:
        while self.outbox:
            batch = [(type(event).__name__, vars(event)) for event in self.outbox]
            self.outbox.clear()
            await self._try_redis(self.layer.group_send(GROUP, {"origin": self.origin, "events": batch}))
            await asyncio.sleep(self.seconds_between_sends)

    async def _subscribe(self) -> None:
        if not self.channel:
            channel = await self.layer.new_channel()
            if not self.channel:
                self.channel, self.receiver = channel, self.loop.create_task(self._receive(channel))
        await self.layer.group_add(GROUP, self.channel)

    async def _receive(self, channel: str) -> None:
        while True:
            message = await self.layer.receive(channel)
            if message["origin"] != self.origin:
                for kind, fields in message["events"]:
                    self._deliver_here(getattr(events, kind)(**fields))

    async def _try_redis(self, call: Awaitable[None]) -> bool:
        try:
            async with asyncio.timeout(SECONDS_FOR_REDIS):
                await call
        except Exception as error:  # redis-py, the socket and the timeout each raise their own kinds.
            log.warning("Live events are not reaching other processes: %s", type(error).__name__)
            return False
        return True


_hub: Hub | None = None
_starting = Lock()


def attach() -> Hub:
    """The hub of this process. The first call starts it on the running event loop."""
    global _hub
    loop = asyncio.get_running_loop()
    if _hub is None or _hub.loop is not loop:
        _hub = Hub(loop, seconds_between_sends=SECONDS_BETWEEN_BATCHES)
    return _hub


def publish(event: Event) -> None:
    """Deliver an event once the present transaction commits. Never waits and never fails."""
    transaction.on_commit(lambda: _publish(event))


def _publish(event: Event) -> None:
    global _hub
    if _hub is None and settings.REDIS_URL:
        # A worker has no event loop of its own.
        with _starting:
            if _hub is None:
                _hub = Hub(asyncio.new_event_loop())
                Thread(target=_hub.loop.run_forever, name="events", daemon=True).start()
    if _hub and not _hub.loop.is_closed():
        _hub.loop.call_soon_threadsafe(_hub.deliver, event)
