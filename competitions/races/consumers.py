"""A race's websocket, the same for its players and for spectators."""

import asyncio
from typing import Any
from uuid import UUID
from weakref import WeakValueDictionary

from django.utils import timezone

from live.events import Event, Moved
from live.sockets import Socket, in_thread

from .models import Race
from .services import locking, reading, showing
from .services.reading import Reading

SECONDS_BETWEEN_READS = 0.25
SECONDS_BETWEEN_CHECKS = 5.0
SECONDS_BETWEEN_QUICK_CHECKS = 1.0


class Watch:
    """One race's reads for all its sockets in this process: a few a second at most, however many move or watch."""

    def __init__(self, race_id: UUID) -> None:
        self.race_id = race_id
        self.last: Reading | None = None
        self.only_moves = False
        self.due: asyncio.Task[Reading] | None = None
        self.turn = asyncio.Lock()
        self.free_at = 0.0

    async def read(self, *, only_moves: bool) -> Reading:
        """A reading that begins after this call, so that it holds whatever the caller has heard of."""
        self.only_moves &= only_moves
        if self.due is None:
            self.due = asyncio.create_task(self._read())
        return await asyncio.shield(self.due)

    async def _read(self) -> Reading:
        loop = asyncio.get_running_loop()
        async with self.turn:
            await asyncio.sleep(self.free_at - loop.time())
            self.free_at = loop.time() + SECONDS_BETWEEN_READS
            last = self.last if self.only_moves else None
            self.due, self.last, self.only_moves = None, None, True
            if last:
                self.last = await in_thread(reading.after_moves, last, timezone.now())
            else:
                self.last = await in_thread(reading.load, self.race_id, timezone.now())
            return self.last


_watches: WeakValueDictionary[UUID, Watch] = WeakValueDictionary()


class RaceSocket(Socket):
    open_to_strangers = True

    def topics(self) -> list[str]:
        return [locking.topic(self.scope["url_route"]["kwargs"]["race_id"])]

    async def open(self) -> dict[str, Any]:
        race_id = self.scope["url_route"]["kwargs"]["race_id"]
        self.watch = _watches.setdefault(race_id, Watch(race_id))
        self.reading = await self.watch.read(only_moves=False)
        self.told = self._show()
        return {"type": "race", "race": self.told}

    async def refresh(self, event: Event | None) -> None:
        if self.told["status"] == Race.Status.COUNTDOWN:
            # The start needs only the clock, so no player's cards wait for a read that another's did not.
            await self._tell_changes()
        self.reading = await self.watch.read(only_moves=isinstance(event, Moved))
        await self._tell_changes()
        if not isinstance(event, Moved):
            self.schedule_check(self.seconds_to_next_check())

    def seconds_to_next_check(self) -> float:
        """Nobody announces the start, the time limit or a pacer's move, so the socket wakes for them."""
        race, status = self.reading.race, self.told["status"]
        if status == Race.Status.FINISHED:
            return super().seconds_to_next_check()
        pacing = any(entrant["pace"] and entrant["status"] == "playing" for entrant in self.told["players"])
        usual = SECONDS_BETWEEN_QUICK_CHECKS if pacing or race.dealing else SECONDS_BETWEEN_CHECKS
        due = race.starts_at if status == Race.Status.COUNTDOWN else race.ends_at
        return min(usual, max((due - timezone.now()).total_seconds(), 0)) if due else usual

    async def _tell_changes(self) -> None:
        before, self.told = self.told, self._show()
        if self.told != before | {"now": self.told["now"]}:
            await self.send_frame({"type": "race", "race": self.told})

    def _show(self) -> dict[str, Any]:
        return showing.race(self.reading, self.player.pk if self.player else None, timezone.now())


routes = [RaceSocket.at("ws/v1/races/<uuid:race_id>")]
