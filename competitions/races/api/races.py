"""Making, joining, watching and leaving races."""

from typing import Any
from uuid import UUID

from django.http import StreamingHttpResponse
from django.utils import timezone
from drf_spectacular.utils import extend_schema
from rest_framework.generics import ListAPIView
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from common.api import Pages, read, show
from common.downloads import JSON_LINES, download, json_lines
from common.problems import Problem
from competitions.races.services import exports, lobbies, placing, reactions, reading
from dailies.api.serializers import ExportQuery, export_name
from games.api.deals import PublicView
from players.api.views import player_of

from . import serializers as shapes


def _race(request: Request, race_id: UUID, status: int = 200) -> Response:
    return Response(show(shapes.RaceSerializer, reading.load(race_id, request.user.pk, timezone.now())), status)


class Races(ListAPIView):
    serializer_class = shapes.RaceSummarySerializer
    pagination_class, ordering = Pages, "-created_at"

    def get_queryset(self) -> Any:
        return reading.races_of(self.request.user.pk or 0).filter(**read(shapes.RaceFilter, self.request.query_params))

    @extend_schema(operation_id="list_races", parameters=[shapes.RaceFilter])
    def get(self, request: Request, *args: Any, **kwargs: Any) -> Response:
        """The caller's races, newest first."""
        races = self.paginate_queryset(self.get_queryset()) or []
        return self.get_paginated_response(shapes.summaries(races, request.user.pk, timezone.now()))

    @extend_schema(operation_id="create_race", request=shapes.NewRaceSerializer, responses={201: shapes.RaceSerializer})
    def post(self, request: Request) -> Response:
        """Make an unrated race, with the caller in it. Whoever has its id can join or watch."""
        fields = read(shapes.NewRaceSerializer, request.data)
        return _race(request, lobbies.create(player=player_of(request), **fields, now=timezone.now()).pk, 201)


class LiveRaces(PublicView):
    @extend_schema(
        operation_id="list_live_races",
        parameters=[shapes.LiveRaceFilter],
        responses=shapes.RaceSummarySerializer(many=True),
    )
    def get(self, request: Request) -> Response:
        """The newest quick matches that are under way."""
        now, wanted = timezone.now(), read(shapes.LiveRaceFilter, request.query_params)
        return Response(shapes.summaries(reading.live(now, **wanted), request.user.pk, now))


class FinishedRaces(PublicView):
    @extend_schema(operation_id="export_races", parameters=[ExportQuery], responses={(200, JSON_LINES): bytes})
    def get(self, request: Request) -> StreamingHttpResponse:
        """JSON Lines: the quick matches and the caller's own races that ended in up to 31 days, with their replays."""
        wanted = read(ExportQuery, request.query_params)
        chunks = exports.finished(**wanted, viewer_id=request.user.pk, now=timezone.now())
        lines = (json_lines(show(shapes.ExportedRaceSerializer, race) for race in chunk) for chunk in chunks)
        return download(request, lines, JSON_LINES, export_name("races", **wanted))


class OneRace(PublicView):
    @extend_schema(operation_id="get_race", responses=shapes.RaceSerializer)
    def get(self, request: Request, id: UUID) -> Response:
        """A race as it stands, with everyone's progress and nobody's cards."""
        return _race(request, id)


class Join(APIView):
    @extend_schema(operation_id="join_race", request=None, responses=shapes.RaceSerializer)
    def post(self, request: Request, id: UUID) -> Response:
        """Take a seat. 409 `race_full` or `race_started` if there is none to take."""
        lobbies.join(id, player=player_of(request), now=timezone.now())
        return _race(request, id)


class Leave(APIView):
    @extend_schema(operation_id="leave_race", request=None, responses={204: None})
    def post(self, request: Request, id: UUID) -> Response:
        """Give up a seat before the countdown. The race goes with its last player."""
        lobbies.leave(id, player=player_of(request))
        return Response(status=204)


class Pacers(APIView):
    @extend_schema(operation_id="add_pacer", request=shapes.NewPacerSerializer, responses={201: shapes.RaceSerializer})
    def post(self, request: Request, id: UUID) -> Response:
        """As the host, seat a pacer: it plays a winning line at an even speed."""
        fields = read(shapes.NewPacerSerializer, request.data)
        lobbies.add_computer(id, player=player_of(request), **fields, now=timezone.now())
        return _race(request, id, 201)


class Pacer(APIView):
    @extend_schema(operation_id="remove_pacer", responses={204: None})
    def delete(self, request: Request, id: UUID, seat: int) -> Response:
        """As the host, free a pacer's seat."""
        lobbies.remove_computer(id, player=player_of(request), number=seat)
        return Response(status=204)


class Computers(APIView):
    @extend_schema(
        operation_id="add_computer", request=shapes.NewComputerSerializer, responses={201: shapes.RaceSerializer}
    )
    def post(self, request: Request, id: UUID) -> Response:
        """As the host, seat a computer. It sees only the cards that a person would, and may lose."""
        fields = read(shapes.NewComputerSerializer, request.data)
        lobbies.add_computer(id, player=player_of(request), **fields, now=timezone.now())
        return _race(request, id, 201)


class Computer(APIView):
    @extend_schema(operation_id="remove_computer", responses={204: None})
    def delete(self, request: Request, id: UUID, seat: int) -> Response:
        """As the host, free a computer's seat."""
        lobbies.remove_computer(id, player=player_of(request), number=seat)
        return Response(status=204)


class Start(APIView):
    @extend_schema(operation_id="start_race", request=None, responses=shapes.RaceSerializer)
    def post(self, request: Request, id: UUID) -> Response:
        """As the host, close the lobby and count down. While `dealing`, the countdown is waiting for a deal."""
        lobbies.start(id, player=player_of(request), now=timezone.now())
        return _race(request, id)


class Resign(APIView):
    @extend_schema(operation_id="resign_race", request=None, responses=shapes.RaceSerializer)
    def post(self, request: Request, id: UUID) -> Response:
        """Stop, and be placed behind everyone who is still playing."""
        placing.resign(id, player=player_of(request), now=timezone.now())
        return _race(request, id)


class Reactions(APIView):
    @extend_schema(operation_id="react", request=shapes.NewReactionSerializer, responses=shapes.RaceSerializer)
    def post(self, request: Request, id: UUID) -> Response:
        """Say one of a few fixed things to the others in the race."""
        fields = read(shapes.NewReactionSerializer, request.data)
        reactions.react(id, player=player_of(request), **fields, now=timezone.now())
        return _race(request, id)


class Rematch(APIView):
    @extend_schema(operation_id="rematch", request=None, responses=shapes.RaceSerializer)
    def post(self, request: Request, id: UUID) -> Response:
        """Join the next race, which is unrated and has a new deal. It starts once every player has asked."""
        return _race(request, lobbies.rematch(id, player=player_of(request), now=timezone.now()))


class Replays(PublicView):
    @extend_schema(operation_id="get_race_replays", responses=shapes.RaceReplaysSerializer)
    def get(self, request: Request, id: UUID) -> Response:
        """The seed and everyone's line. 403 `deal_open` until the race has finished."""
        view = reading.load(id, None, timezone.now())
        if not view.race.finished:
            raise Problem("deal_open", "The replays open when the race ends.")
        return Response(show(shapes.RaceReplaysSerializer, view))
