"""A tournament's websocket. Every viewer gets the same frames, so a process reads once for all of them."""

import asyncio
from typing import Any
from uuid import UUID
from weakref import WeakValueDictionary

from django.utils import timezone

from common.api import show
from live.events import Event
from live.sockets import Socket, in_thread

from .api.serializers import TournamentStateSerializer
from .models import Tournament
from .services import access, reading

SECONDS_BETWEEN_READS = 0.5


class SharedReader:
    def __init__(self, tournament_id: UUID) -> None:
        self.tournament_id = tournament_id
        self.due: asyncio.Task[dict[str, Any]] | None = None
        self.free_at = 0.0

    async def read(self) -> dict[str, Any]:
        """The read begins after this call, so it includes every change that the caller has heard of."""
        self.due = self.due or asyncio.create_task(self._read_in_turn())
        return await asyncio.shield(self.due)

    async def _read_in_turn(self) -> dict[str, Any]:
        loop = asyncio.get_running_loop()
        await asyncio.sleep(self.free_at - loop.time())
        self.due, self.free_at = None, loop.time() + SECONDS_BETWEEN_READS
        return await in_thread(self._load)

    def _load(self) -> dict[str, Any]:
        tournament = Tournament.objects.filter(pk=self.tournament_id).first()
        if tournament is None:
            raise access.no_such_tournament()
        return show(TournamentStateSerializer, reading.Overview(tournament, None, timezone.now()))


_readers: WeakValueDictionary[UUID, SharedReader] = WeakValueDictionary()


class TournamentSocket(Socket):
    open_to_strangers = True

    def topics(self) -> list[str]:
        self.tournament_id = self.scope["url_route"]["kwargs"]["tournament_id"]
        return [access.topic(self.tournament_id)]

    async def open(self) -> dict[str, Any]:
        self.members_only = (await self._find()).club_id is not None
        self.reader = _readers.setdefault(self.tournament_id, SharedReader(self.tournament_id))
        self.sent = await self.reader.read()
        return {"type": "tournament", "tournament": self.sent}

    async def refresh(self, event: Event | None) -> None:
        before, self.sent = self.sent, await self.reader.read()
        if self.members_only:
            await self._find()
        if self.sent != before | {"now": self.sent["now"]}:
            await self.send_frame({"type": "tournament", "tournament": self.sent})

    async def _find(self) -> Tournament:
        return await in_thread(access.find, self.tournament_id, self.player.pk if self.player else None)


routes = [TournamentSocket.at("ws/v1/tournaments/<uuid:tournament_id>")]
