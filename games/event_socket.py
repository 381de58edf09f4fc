"""One websocket for everything that concerns a player: games that begin, and notices in the inbox."""

import asyncio
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from datetime import datetime, timedelta
from typing import Any, NamedTuple
from uuid import UUID

from django.db import Error
from django.utils import timezone

from common.api import show
from live import notices
from live.api.serializers import NoticeSerializer
from live.events import Changed, Event, news_topic
from live.sockets import Socket, in_thread

from . import snapshots
from .kinds import KINDS
from .models import Contest, Game
from .serializers import GameSerializer
from .services import listing

MOST_LISTED = 50
TIMER_SLACK = 0.02
SECONDS_BETWEEN_LOOKOUTS = 2
JUST_BEGUN = timedelta(seconds=10)


class Coming(NamedTuple):
    """A game that is made ready before it begins, so that a whole tournament gets its cards at one moment."""

    starts_at: datetime
    game: dict[str, Any]


class Lookout:
    """Finds new games whose event was lost, with one look for all of a process's sockets.

    A socket's routine check would find them too, but by then a race or a round could be a minute old.
    """

    def __init__(self) -> None:
        self.sockets: dict[EventSocket, int] = {}
        self.task: asyncio.Task[None] | None = None

    @contextmanager
    def watching(self, socket: EventSocket, player_id: int) -> Iterator[None]:
        self.sockets[socket] = player_id
        self.task = self.task or asyncio.create_task(self._keep_looking())
        try:
            yield
        finally:
            del self.sockets[socket]
            if not self.sockets:
                self.task.cancel()
                self.task = None

    async def _keep_looking(self) -> None:
        while True:
            await asyncio.sleep(SECONDS_BETWEEN_LOOKOUTS)
            with suppress(Error):
                new = await in_thread(self._new_games)
                for socket, player_id in self.sockets.items():
                    if player_id in new:
                        socket.hear_of(new[player_id])

    @staticmethod
    def _new_games() -> dict[int, set[UUID]]:
        """Everybody's, since a query that named a thousand players would hold up their moves while it was built."""
        now, kinds = timezone.now(), [name for name, kind in KINDS.items() if kind.announces_games]
        contests = list(Contest.objects.filter(kind__in=kinds, closes_at__gt=now).values_list("pk", flat=True))
        games = Game.objects.filter(contest__in=contests, started_at__gt=now - JUST_BEGUN)
        found = defaultdict(set)
        for player_id, game_id in games.values_list("player", "pk"):
            found[player_id].add(game_id)
        return found


_lookout = Lookout()


class EventSocket(Socket):
    def topics(self) -> list[str]:
        assert self.player
        return [news_topic(self.player.pk)]

    async def open(self) -> dict[str, Any]:
        self.known: set[UUID] = set()
        self.coming: list[Coming] = []
        self.unread: list[dict[str, Any]] = []
        self.heard_of: set[UUID] = set()
        self.looking = False
        await in_thread(self._look, every_kind=True)
        assert self.player
        self._until_closed.enter_context(_lookout.watching(self, self.player.pk))
        return {"type": "hello", "games": self._take_begun(), "notices": self.unread}

    async def refresh(self, event: Event | None) -> None:
        before, self.looking = self.unread, True
        try:
            await in_thread(self._look)
        finally:
            self.looking = False
        await self._send_begun()
        if self.unread != before:
            await self.send_frame({"type": "notices", "notices": self.unread})
        self.schedule_check(self.seconds_to_next_check())

    def hear_of(self, games: set[UUID]) -> None:
        """Look again if one of these games is news. A look that is under way may be about to find it."""
        if not self.looking:
            news, self.heard_of = games - self.heard_of - self.known, games
            if news and news - {UUID(coming.game["id"]) for coming in self.coming}:
                self._events.put(Changed(self.topics()[0]))

    async def _on_event(self, event: Event | None) -> None:
        # A routine check asks the database and Redis, which a thousand sockets cannot all do as their round opens.
        if event is None and await self._send_begun():
            self.schedule_check(self.seconds_to_next_check())
        else:
            await super()._on_event(event)

    async def _send_begun(self) -> bool:
        begun = self._take_begun()
        for game in begun:
            await self.send_frame({"type": "game_started", "game": game})
        return bool(begun)

    def seconds_to_next_check(self) -> float:
        # The event loop's timer may fire a little early, which would turn a start into a routine check.
        starts = ((coming.starts_at - timezone.now()).total_seconds() + TIMER_SLACK for coming in self.coming)
        return max(min([super().seconds_to_next_check(), *starts]), 0)

    def _look(self, *, every_kind: bool = False) -> None:
        assert self.player
        games = listing.under_way(self.player.pk, timezone.now())[:MOST_LISTED]
        wanted = [game for game in games if every_kind or KINDS[game.mode].announces_games]
        self.coming = [self._ready(game) for game in wanted if game.pk not in self.known]
        unread = notices.of_player(self.player.pk).filter(is_read=False)[:MOST_LISTED]
        self.unread = [show(NoticeSerializer, notice) for notice in unread]

    @staticmethod
    def _ready(game: Game) -> Coming:
        snapshot = snapshots.load(game.pk, player_id=game.player_id, now=game.started_at)
        return Coming(game.started_at, show(GameSerializer, snapshot))

    def _take_begun(self) -> list[dict[str, Any]]:
        now = timezone.now()
        begun = [coming.game for coming in self.coming if coming.starts_at <= now]
        self.coming = [coming for coming in self.coming if coming.starts_at > now]
        self.known.update(UUID(game["id"]) for game in begun)
        return begun


routes = [EventSocket.at("ws/v1/events")]
