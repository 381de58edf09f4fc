"""Scheduling, joining and following tournaments. To anyone but a member, every call on a club's is a 404."""

from typing import Any
from uuid import UUID

from django.db.models import Q
from django.utils import timezone
from drf_spectacular.utils import extend_schema
from rest_framework.generics import ListAPIView
from rest_framework.permissions import IsAuthenticatedOrReadOnly
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from common.api import Pages, read, show
from competitions.tournaments.services import access, entering, reading, scheduling
from games.api.deals import PublicView
from players.api.views import player_of

from . import serializers as shapes


def _tournament(request: Request, tournament_id: UUID, status: int = 200) -> Response:
    overview = reading.overview(tournament_id, request.user.pk, timezone.now())
    return Response(show(shapes.TournamentSerializer, overview), status)


class Tournaments(ListAPIView):
    permission_classes = [IsAuthenticatedOrReadOnly]
    serializer_class = shapes.TournamentSummarySerializer
    pagination_class, ordering = Pages, "-starts_at"

    def get_queryset(self) -> Any:
        wanted = read(shapes.TournamentListQuery, self.request.query_params)
        tournaments = reading.listing(wanted.pop("list"), self.request.user.pk, timezone.now())
        return tournaments.filter(reading.HAVING_STATUS.get(wanted.pop("status", ""), Q()), **wanted)

    @extend_schema(operation_id="list_tournaments", parameters=[shapes.TournamentListQuery])
    def get(self, request: Request, *args: Any, **kwargs: Any) -> Response:
        """The caller's tournaments, or the public ones. The latest start comes first."""
        return super().get(request, *args, **kwargs)

    @extend_schema(
        operation_id="create_tournament",
        request=shapes.NewTournamentSerializer,
        responses={201: shapes.TournamentSerializer},
    )
    def post(self, request: Request) -> Response:
        """Schedule a tournament, with the caller entered. This needs an account."""
        fields = read(shapes.NewTournamentSerializer, request.data)
        return _tournament(request, scheduling.create(player=player_of(request), **fields, now=timezone.now()).pk, 201)


class OneTournament(APIView):
    permission_classes = [IsAuthenticatedOrReadOnly]

    @extend_schema(operation_id="get_tournament", responses=shapes.TournamentSerializer)
    def get(self, request: Request, id: UUID) -> Response:
        """A tournament as it stands, with its leaders and the caller's own place and game."""
        return _tournament(request, id)

    @extend_schema(operation_id="cancel_tournament", responses={204: None})
    def delete(self, request: Request, id: UUID) -> Response:
        """As its host, cancel it before it starts. No more weeks of a weekly one follow."""
        scheduling.cancel(id, player=player_of(request), now=timezone.now())
        return Response(status=204)


class Join(APIView):
    @extend_schema(operation_id="join_tournament", request=None, responses=shapes.TournamentSerializer)
    def post(self, request: Request, id: UUID) -> Response:
        """Enter for the rounds that have not opened. 409 `tournament_full` or `tournament_over`; 403 `people_only`."""
        entering.join(id, player=player_of(request), now=timezone.now())
        return _tournament(request, id)


class Leave(APIView):
    @extend_schema(operation_id="leave_tournament", request=None, responses=shapes.TournamentSerializer)
    def post(self, request: Request, id: UUID) -> Response:
        """Be dealt no more rounds. Points stay, and joining again resumes."""
        entering.leave(id, player=player_of(request), now=timezone.now())
        return _tournament(request, id)


class Standings(PublicView):
    @extend_schema(
        operation_id="get_tournament_standings",
        parameters=[shapes.TournamentPageQuery],
        responses=shapes.TournamentStandingsSerializer,
    )
    def get(self, request: Request, id: UUID) -> Response:
        """Every entrant, by points."""
        query = read(shapes.TournamentPageQuery, request.query_params)
        page = reading.standings(access.find(id, request.user.pk), request.user.pk, **query)
        return Response(show(shapes.TournamentStandingsSerializer, page))


class RoundResults(PublicView):
    @extend_schema(
        operation_id="get_round_results",
        parameters=[shapes.TournamentPageQuery],
        responses=shapes.RoundResultsSerializer,
    )
    def get(self, request: Request, id: UUID, round: int) -> Response:
        """Everyone who has made a move in one round, by place."""
        query = read(shapes.TournamentPageQuery, request.query_params)
        page = reading.round_results(access.find(id, request.user.pk), round, request.user.pk, **query)
        return Response(show(shapes.RoundResultsSerializer, page))


class RoundReplay(PublicView):
    @extend_schema(operation_id="get_round_replay", responses=shapes.RoundReplaySerializer)
    def get(self, request: Request, id: UUID, round: int, entrant: int) -> Response:
        """The seed and one entrant's line. 403 `deal_open` until the round has ended."""
        replay = reading.replay(access.find(id, request.user.pk), round, entrant, timezone.now())
        return Response(show(shapes.RoundReplaySerializer, replay))
