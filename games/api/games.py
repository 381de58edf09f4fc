"""A player's own games, claims and analyses."""

from datetime import datetime
from typing import Any
from uuid import UUID

from django.utils import timezone
from drf_spectacular.utils import extend_schema, extend_schema_view
from rest_framework.generics import ListAPIView
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from common import limits
from common.api import Pages, read, show
from games import signals, snapshots
from games.models import Action, Game
from games.serializers import ActionSerializer, ClaimSerializer, GameSerializer
from games.services import claims, clock, hints, listing, playing, reviews, starting
from games.snapshots import Snapshot
from players.api.views import player_of

from . import serializers as shapes


def load_own(request: Request, game_id: UUID) -> tuple[Snapshot, datetime]:
    now = timezone.now()
    return snapshots.load(game_id, player_id=player_of(request).pk, now=now), now


def solver_answer(game: Snapshot, answer: dict[str, Any] | None) -> Response:
    return Response(answer) if answer else Response({"version": game.state.version}, 202, headers={"Retry-After": "1"})


class LongPages(Pages):
    page_size = 1000


@extend_schema_view(
    get=extend_schema(
        operation_id="list_games", parameters=[shapes.GameFilter], description="The caller's games, newest first."
    )
)
class Games(ListAPIView):
    serializer_class = shapes.GameSummarySerializer
    pagination_class, ordering = Pages, "-started_at"

    def get_queryset(self) -> Any:
        wanted = read(shapes.GameFilter, self.request.query_params)
        return listing.games_of(self.request.user.pk or 0, timezone.now(), **wanted)

    @extend_schema(
        operation_id="start_game",
        request=shapes.NewGameSerializer,
        responses={200: GameSerializer, 201: GameSerializer},
    )
    def post(self, request: Request) -> Response:
        """Enter a contest, such as today's daily, or practise by seed, by difficulty or on any winnable deal.

        The status is 200 if the caller already has a game in that contest.
        """
        fields = read(shapes.NewGameSerializer, request.data)
        game, new = starting.start(
            player=player_of(request), **fields, address=limits.address(request), now=timezone.now()
        )
        if new and game.contest_id:
            signals.contest_entered.send(Game, game=game, request=request)
        return Response(show(GameSerializer, load_own(request, game.pk)[0]), 201 if new else 200)


class OneGame(APIView):
    @extend_schema(operation_id="get_game", responses=GameSerializer)
    def get(self, request: Request, id: UUID) -> Response:
        """A game as it stands."""
        return Response(show(GameSerializer, load_own(request, id)[0]))


@extend_schema_view(get=extend_schema(operation_id="list_actions", description="A game's history, with server times."))
class Actions(ListAPIView):
    serializer_class = ActionSerializer
    pagination_class, ordering = LongPages, "version"
    queryset = Action.objects.none()

    def get_queryset(self) -> Any:
        game, _ = load_own(self.request, self.kwargs["id"])
        return Action.objects.filter(game_id=game.id).values("version", "action", "at")

    @extend_schema(operation_id="act", request=shapes.BatchSerializer, responses=GameSerializer)
    def post(self, request: Request, id: UUID) -> Response:
        """Apply all the actions or none. Sending the same version and actions again applies nothing twice."""
        game, now = load_own(request, id)
        version, actions = playing.read_batch(request.data)
        game = playing.act(game, version=version, actions=actions, address=limits.address(request), now=now)
        return Response(show(GameSerializer, game))


class Resign(APIView):
    @extend_schema(operation_id="resign_game", request=None, responses=GameSerializer)
    def post(self, request: Request, id: UUID) -> Response:
        """Give the game up for good. It takes no more actions. A game that has been won stays won."""
        return Response(show(GameSerializer, playing.resign(*load_own(request, id))))


class Pause(APIView):
    @extend_schema(operation_id="pause_game", request=None, responses=GameSerializer)
    def post(self, request: Request, id: UUID) -> Response:
        """Stop a practice game's clock, until it is resumed or takes an action or a claim."""
        return Response(show(GameSerializer, clock.pause(*load_own(request, id))))


class Resume(APIView):
    @extend_schema(operation_id="resume_game", request=None, responses=GameSerializer)
    def post(self, request: Request, id: UUID) -> Response:
        """Let a paused game's clock run again."""
        return Response(show(GameSerializer, clock.resume(*load_own(request, id))))


class Line(APIView):
    @extend_schema(operation_id="get_line", responses=shapes.GameLineSerializer)
    def get(self, request: Request, id: UUID) -> Response:
        """The moves that lead from the deal to the present position."""
        version = load_own(request, id)[0].state.version
        return Response({"version": version, "line": snapshots.line(id, version=version)})


class Claims(APIView):
    @extend_schema(operation_id="submit_line", request=shapes.LineSerializer, responses={202: ClaimSerializer})
    def post(self, request: Request, id: UUID) -> Response:
        """Claim a win by a line from the deal. In a daily this forfeits `time` and `clean`, unless already won."""
        game, now = load_own(request, id)
        claim = claims.submit(
            game, **read(shapes.LineSerializer, request.data), address=limits.address(request), now=now
        )
        return Response(show(ClaimSerializer, claim), 202)


class OneClaim(APIView):
    @extend_schema(operation_id="get_claim", responses=ClaimSerializer)
    def get(self, request: Request, id: UUID) -> Response:
        """A claim, and its outcome once a worker has replayed it."""
        return Response(show(ClaimSerializer, claims.get(id, player_id=player_of(request).pk)))


class Review(APIView):
    get_writes = True  # Asking marks the game as assisted.

    @extend_schema(
        operation_id="get_analysis", responses={200: shapes.AnalysisSerializer, 202: shapes.WorkingSerializer}
    )
    def get(self, request: Request, id: UUID) -> Response:
        """Whether the game can still be won, and which move lost it. 202 while a worker is on it."""
        game, now = load_own(request, id)
        return solver_answer(game, reviews.review(game, address=limits.address(request), now=now))


class Hint(APIView):
    get_writes = True  # Asking marks the game as assisted.

    @extend_schema(operation_id="get_hint", responses={200: shapes.HintSerializer, 202: shapes.WorkingSerializer})
    def get(self, request: Request, id: UUID) -> Response:
        """The next move of a winning line. 202 while a worker is on it."""
        game, now = load_own(request, id)
        return solver_answer(game, hints.hint(game, address=limits.address(request), now=now))
