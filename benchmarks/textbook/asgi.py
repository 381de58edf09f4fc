from typing import Any, cast

from channels.db import database_sync_to_async
from channels.generic.websocket import AsyncJsonWebsocketConsumer
from channels.routing import ProtocolTypeRouter, URLRouter
from django.core.asgi import get_asgi_application
from django.urls import path

from live.callers import identify

from .api import act


class GameSocket(AsyncJsonWebsocketConsumer):
    async def connect(self) -> None:
        self.game_id = self.scope["url_route"]["kwargs"]["id"]
        self.player = await database_sync_to_async(identify)(self.scope)
        await self.channel_layer.group_add(self.game_id.hex, self.channel_name)
        await self.accept()
        await self.send_json({"type": "ready"})

    async def disconnect(self, code: int) -> None:
        await self.channel_layer.group_discard(self.game_id.hex, self.channel_name)

    async def receive_json(self, content: Any, **kwargs: Any) -> None:
        game = await database_sync_to_async(act)(self.game_id, self.player, content)
        await self.channel_layer.group_send(self.game_id.hex, {"type": "game", "game": game})

    async def game(self, event: dict[str, Any]) -> None:
        await self.send_json(event)


routes: Any = [path("ws/v1/games/<uuid:id>", cast(Any, GameSocket.as_asgi()))]
application = ProtocolTypeRouter({"http": get_asgi_application(), "websocket": URLRouter(routes)})
