"""Starting ladder games, and reading ladders and one's own results."""

from typing import Any
from uuid import UUID

from django.utils import timezone
from drf_spectacular.utils import OpenApiParameter, extend_schema, extend_schema_view
from rest_framework.generics import ListAPIView
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from common import limits
from common.api import Pages, read, show
from competitions.ladder.models import LadderGame
from competitions.ladder.serializers import (
    LadderGameFilter,
    LadderGameSerializer,
    LadderQuery,
    LadderSerializer,
    NewLadderGameSerializer,
)
from competitions.ladder.services import board, reading, starting
from games import snapshots
from games.api.deals import PublicView
from games.engine import VARIANTS
from games.serializers import GameSerializer
from games.services.variants import variant_named
from leaderboard.api.views import paged
from players.api.views import player_of
from players.services import caller

_VARIANT = OpenApiParameter("variant", str, OpenApiParameter.PATH, enum=list(VARIANTS))


class Start(APIView):
    @extend_schema(
        operation_id="start_ladder_game",
        request=NewLadderGameSerializer,
        responses={200: GameSerializer, 201: GameSerializer},
    )
    def post(self, request: Request) -> Response:
        """Start a rated game on a deal that nobody else gets. The status is 200 for the one that is under way."""
        player, fields = player_of(request), read(NewLadderGameSerializer, request.data)
        game_id, new = starting.start(player=player, **fields, address=limits.address(request), now=timezone.now())
        # The clock is read again, because a request that came at the same time may have started the game just after.
        game = snapshots.load(game_id, player_id=player.pk, now=timezone.now())
        return Response(show(GameSerializer, game), 201 if new else 200)


class Board(PublicView):
    @extend_schema(operation_id="get_ladder", parameters=[_VARIANT, LadderQuery], responses=LadderSerializer)
    def get(self, request: Request, variant: str) -> Response:
        """A page of a variant's ladder, with the caller's own rating."""
        query = read(LadderQuery, request.query_params)
        page = board.page(variant_named(variant).key, **query, viewer=caller(request), now=timezone.now())
        return paged(request, LadderSerializer, page)


@extend_schema_view(
    get=extend_schema(
        operation_id="list_ladder_games",
        parameters=[_VARIANT, LadderGameFilter],
        description="The caller's ladder games, newest first.",
    )
)
class Games(ListAPIView):
    serializer_class = LadderGameSerializer
    pagination_class, ordering = Pages, "-started_at"
    queryset = LadderGame.objects.none()

    def get_queryset(self) -> Any:
        variant = variant_named(self.kwargs["variant"]).key
        wanted = read(LadderGameFilter, self.request.query_params)
        return reading.games_now(player_of(self.request).pk, variant, timezone.now()).filter(**wanted)


class OneGame(APIView):
    @extend_schema(operation_id="get_ladder_game", responses=LadderGameSerializer)
    def get(self, request: Request, id: UUID) -> Response:
        """What one of the caller's ladder games has done to their rating."""
        game = reading.game(id, player_id=player_of(request).pk, now=timezone.now())
        return Response(show(LadderGameSerializer, game))
