"""Sockets that say when a board or the standings are worth reading again. They carry no results, so cost no query."""

import asyncio
from typing import Any

from django.utils import timezone

from dailies.lookup import find_daily, read_day
from games.services.variants import variant_named
from live.events import Event
from live.sockets import Socket, in_thread

from .services import results

SECONDS_BETWEEN_FRAMES = 1.0


class ChangeSocket(Socket):
    open_to_strangers = True
    frame: dict[str, Any]

    async def refresh(self, event: Event | None) -> None:
        await self.send_frame(self.frame)
        # Events that come meanwhile are merged into one frame.
        await asyncio.sleep(SECONDS_BETWEEN_FRAMES)


class BoardSocket(ChangeSocket):
    def topics(self) -> list[str]:
        route = self.scope["url_route"]["kwargs"]
        variant, day = variant_named(route["variant"]).key, read_day(route["day"], timezone.now())
        self.frame = {"type": "board", "variant": variant, "date": day.isoformat()}
        return [results.topic(variant, day)]

    async def open(self) -> dict[str, Any]:
        await in_thread(find_daily, self.frame["variant"], self.frame["date"], timezone.now())
        return self.frame


class StandingsSocket(ChangeSocket):
    frame = {"type": "standings"}

    def topics(self) -> list[str]:
        return [results.STANDINGS_TOPIC]

    async def open(self) -> dict[str, Any]:
        return self.frame


routes = [BoardSocket.at("ws/v1/leaderboards/<str:variant>/<str:day>"), StandingsSocket.at("ws/v1/standings")]
