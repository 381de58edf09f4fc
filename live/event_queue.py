"""The events that are waiting for one socket."""

import asyncio

from . import hub
from .events import Event


class EventQueue:
    """None stands for a routine check. Equal events count once, so a slow socket builds no backlog of them."""

    def __init__(self) -> None:
        self.topics: list[str] = []
        self._hub = hub.attach()
        self._waiting: dict[Event | None, None] = {}
        self._not_empty = asyncio.Event()
        self._timer: asyncio.TimerHandle | None = None

    async def subscribe(self) -> None:
        await self._hub.join(self.topics, self.put)

    def schedule_check(self, seconds: float) -> None:
        if self._timer:
            self._timer.cancel()
        self._timer = asyncio.get_running_loop().call_later(seconds, self.put, None)

    async def get(self) -> Event | None:
        await self._not_empty.wait()
        event = next(iter(self._waiting))
        del self._waiting[event]
        if not self._waiting:
            self._not_empty.clear()
        return event

    def close(self) -> None:
        if self._timer:
            self._timer.cancel()
        self._hub.leave(self.topics, self.put)

    def put(self, event: Event | None) -> None:
        self._waiting[event] = None
        self._not_empty.set()
