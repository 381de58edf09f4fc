"""One websocket for everything that concerns a player: games that begin, and notices in the inbox."""

from datetime import datetime
from typing import Any, NamedTuple
from uuid import UUID

from django.utils import timezone

from common.api import show
from live import notices
from live.api.serializers import NoticeSerializer
from live.events import Event, news_topic
from live.sockets import Socket, in_thread

from . import snapshots
from .kinds import KINDS
from .models import Game
from .serializers import GameSerializer
from .services import listing

MOST_LISTED = 50
TIMER_SLACK = 0.02


class Coming(NamedTuple):
    """A game that is made ready before it begins, so that a whole tournament gets its cards at one moment."""

    starts_at: datetime
    game: dict[str, Any]


class EventSocket(Socket):
    def topics(self) -> list[str]:
        assert self.player
        return [news_topic(self.player.pk)]

    async def open(self) -> dict[str, Any]:
        self.known: set[UUID] = set()
        self.coming: list[Coming] = []
        self.unread: list[dict[str, Any]] = []
        await in_thread(self._look, every_kind=True)
        return {"type": "hello", "games": self._take_begun(), "notices": self.unread}

    async def refresh(self, event: Event | None) -> None:
        before = self.unread
        await in_thread(self._look)
        await self._send_begun()
        if self.unread != before:
            await self.send_frame({"type": "notices", "notices": self.unread})
        self.schedule_check(self.seconds_to_next_check())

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
