from typing import Any
from uuid import UUID

from asgiref.sync import async_to_sync
from channels.layers import get_channel_layer
from django.db import transaction
from django.urls import include, path
from rest_framework import serializers
from rest_framework.decorators import api_view
from rest_framework.request import Request
from rest_framework.response import Response

from games.api.serializers import BatchSerializer
from games.engine import VARIANTS, deal
from games.engine.actions import State, advance
from games.snapshots import View
from ops import health

from .models import Action, Game


class GameSerializer(serializers.ModelSerializer):
    class Meta:
        model = Game
        fields = ["id", "variant", "seed", "version", "started_at"]

    def to_representation(self, game: Game) -> dict[str, Any]:
        state = State.decode(game.version, game.state)
        view = View.of(VARIANTS[game.variant], state)
        status = "won" if state.position.won else "stuck" if view.stuck else "playing"
        return super().to_representation(game) | view._asdict() | {"status": status}


def act(game_id: UUID, player: Any, body: Any) -> dict[str, Any]:
    batch = BatchSerializer(data=body)
    batch.is_valid(raise_exception=True)
    with transaction.atomic():
        game = Game.objects.select_for_update().get(pk=game_id, player=player, version=batch.validated_data["version"])
        variant, state = VARIANTS[game.variant], State.decode(game.version, game.state)
        for action in batch.validated_data["actions"]:
            state = advance(variant, state, action, lambda _: State.dealt(deal(variant, game.seed)))
            Action.objects.create(game=game, action=action)
        game.version, game.state = state.version, state.encode()
        game.save()
    return dict(GameSerializer(game).data)


@api_view(["POST"])
def start(request: Request) -> Response:
    fields = GameSerializer(data=request.data)
    fields.is_valid(raise_exception=True)
    dealt = deal(VARIANTS[fields.validated_data["variant"]], fields.validated_data["seed"])
    fields.save(player=request.user, state=State.dealt(dealt).encode())
    return Response(fields.data, 201)


@api_view(["POST"])
def actions(request: Request, id: UUID) -> Response:
    game = act(id, request.user, request.data)
    layer: Any = get_channel_layer()
    async_to_sync(layer.group_send)(id.hex, {"type": "game", "game": game})
    return Response(game)


urlpatterns = [
    *health.urlpatterns,
    path("api/v1/games/<uuid:id>/actions", actions),
    path("api/v1/games", start),
    path("api/v1/", include("players.api.urls")),
]
