"""A socket that says when a daily's boards are worth reading again. It carries no results, so it costs no query."""

import asyncio
from typing import Any

from django.utils import timezone

from dailies.lookup import find_daily, read_day
from games.services.variants import variant_named
from live.events import Event
from live.sockets import Socket, in_thread

from .services import results

SECONDS_BETWEEN_FRAMES = 1.0


class BoardSocket(Socket):
    open_to_strangers = True

    def topics(self) -> list[str]:
        route = self.scope["url_route"]["kwargs"]
        self.variant = variant_named(route["variant"]).key
        self.day = read_day(route["day"], timezone.now())
        return [results.topic(self.variant, self.day)]

    async def open(self) -> dict[str, Any]:
        await in_thread(find_daily, self.variant, self.day.isoformat(), timezone.now())
        return self._frame()

    async def refresh(self, event: Event | None) -> None:
        await self.send_frame(self._frame())
        # News that comes meanwhile is merged into one frame.
        await asyncio.sleep(SECONDS_BETWEEN_FRAMES)

    def _frame(self) -> dict[str, Any]:
        return {"type": "board", "variant": self.variant, "date": self.day.isoformat()}


routes = [BoardSocket.at("ws/v1/leaderboards/<str:variant>/<str:day>")]
