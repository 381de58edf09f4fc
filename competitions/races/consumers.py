"""The websockets: a race's, which is the same for its players and for spectators, and a quick match ticket's."""

import asyncio
from dataclasses import replace
from typing import Any
from uuid import UUID
from weakref import WeakValueDictionary

from django.utils import timezone

from common.api import show
from live import callers
from live.events import Event, Moved
from live.sockets import Socket, in_thread

from .api.serializers import RaceSerializer, TicketSerializer
from .models import Race
from .services import locking, matching, reading
from .services.reading import RaceView

SECONDS_BETWEEN_READS = 0.25
SECONDS_BETWEEN_CHECKS = 5.0
SECONDS_BETWEEN_QUICK_CHECKS = 1.0
SECONDS_BETWEEN_SEARCHES = 2.0


class SharedReader:
    """Reads a race for all of its sockets in this process, a few times a second at most, however many there are."""

    def __init__(self, race_id: UUID) -> None:
        self.race_id = race_id
        self.last: RaceView | None = None
        self.only_moves = False
        self.due: asyncio.Task[RaceView] | None = None
        self.turn = asyncio.Lock()
        self.free_at = 0.0

    async def read(self, *, only_moves: bool) -> RaceView:
        """The read begins after this call, so it includes every change that the caller has heard of."""
        self.only_moves &= only_moves
        if self.due is None:
            self.due = asyncio.create_task(self._read())
        return await asyncio.shield(self.due)

    async def _read(self) -> RaceView:
        loop = asyncio.get_running_loop()
        async with self.turn:
            await asyncio.sleep(self.free_at - loop.time())
            self.free_at = loop.time() + SECONDS_BETWEEN_READS
            last = self.last if self.only_moves else None
            self.due, self.last, self.only_moves = None, None, True
            if last:
                self.last = await in_thread(reading.after_moves, last, timezone.now())
            else:
                self.last = await in_thread(reading.load, self.race_id, None, timezone.now())
            return self.last


_readers: WeakValueDictionary[UUID, SharedReader] = WeakValueDictionary()


class RaceSocket(Socket):
    open_to_strangers = True

    def topics(self) -> list[str]:
        return [locking.topic(self.scope["url_route"]["kwargs"]["race_id"])]

    async def open(self) -> dict[str, Any]:
        race_id = self.scope["url_route"]["kwargs"]["race_id"]
        self.reader = _readers.setdefault(race_id, SharedReader(race_id))
        self.view = await self.reader.read(only_moves=False)
        self.sent = self._show()
        return {"type": "race", "race": self.sent}

    async def refresh(self, event: Event | None) -> None:
        if self.sent["status"] == Race.Status.COUNTDOWN:
            # The start follows from the clock, so it is sent before the read, which could delay one player's cards.
            await self._send_changes()
        self.view = await self.reader.read(only_moves=isinstance(event, Moved))
        await self._send_changes()
        if not isinstance(event, Moved):
            self.schedule_check(self.seconds_to_next_check())

    def seconds_to_next_check(self) -> float:
        """No event is sent for the start, the time limit or a computer's move, so the socket wakes for them."""
        race, status = self.view.race, self.sent["status"]
        if status == Race.Status.FINISHED:
            return super().seconds_to_next_check()
        computer_plays = any(entrant.is_computer for entrant in self.view.entrants) and status == Race.Status.RUNNING
        usual = SECONDS_BETWEEN_QUICK_CHECKS if computer_plays or race.dealing else SECONDS_BETWEEN_CHECKS
        due = race.starts_at if status == Race.Status.COUNTDOWN else race.ends_at
        return min(usual, max((due - timezone.now()).total_seconds(), 0)) if due else usual

    async def _send_changes(self) -> None:
        before, self.sent = self.sent, self._show()
        if self.sent != before | {"now": self.sent["now"]}:
            await self.send_frame({"type": "race", "race": self.sent})

    def _show(self) -> dict[str, Any]:
        viewer_id = self.player.pk if self.player else None
        return show(RaceSerializer, replace(self.view, viewer_id=viewer_id, now=timezone.now()))


class TicketSocket(Socket):
    """Keeps its player searching for as long as it is open."""

    def topics(self) -> list[str]:
        assert self.player
        return [matching.topic(self.player.pk)]

    async def open(self) -> dict[str, Any]:
        callers.require_may_write(self.scope)
        self.sent = await self._search()
        return {"type": "ticket", "ticket": self.sent}

    async def refresh(self, event: Event | None) -> None:
        before, self.sent = self.sent, await self._search()
        if self.sent != before | {"seconds": self.sent["seconds"]}:
            await self.send_frame({"type": "ticket", "ticket": self.sent})

    def seconds_to_next_check(self) -> float:
        return SECONDS_BETWEEN_SEARCHES

    async def _search(self) -> dict[str, Any]:
        assert self.player
        return show(TicketSerializer, await in_thread(matching.search, player=self.player, now=timezone.now()))


routes = [RaceSocket.at("ws/v1/races/<uuid:race_id>"), TicketSocket.at("ws/v1/quick-match")]
