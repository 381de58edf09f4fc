"""Finding an opponent."""

from django.utils import timezone
from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from common.api import read, show
from competitions.races.services import matching
from players.api.views import player_of

from .serializers import NewComputerSerializer, NewPacerSerializer, NewTicketSerializer, TicketSerializer


class QuickMatch(APIView):
    get_writes = True  # Asking keeps the player in the queue, and may start a race.

    @extend_schema(operation_id="enter_quick_match", request=NewTicketSerializer, responses=TicketSerializer)
    def post(self, request: Request) -> Response:
        """Look for an opponent of about the caller's rating. Bots meet bots, and two accounts race for rating."""
        ticket = matching.enter(
            player=player_of(request), **read(NewTicketSerializer, request.data), now=timezone.now()
        )
        return Response(show(TicketSerializer, ticket))

    @extend_schema(operation_id="get_quick_match", responses=TicketSerializer)
    def get(self, request: Request) -> Response:
        """Ask about once a second until `race` is set. A player who stops asking is paired with nobody."""
        return Response(show(TicketSerializer, matching.check(player=player_of(request), now=timezone.now())))

    @extend_schema(operation_id="leave_quick_match", responses={204: None})
    def delete(self, request: Request) -> Response:
        """Stop looking. 409 `race_started`, with `race`, if an opponent was found first."""
        matching.leave(player=player_of(request))
        return Response(status=204)


class Pacer(APIView):
    @extend_schema(operation_id="take_pacer", request=NewPacerSerializer, responses=TicketSerializer)
    def post(self, request: Request) -> Response:
        """Once `pacer_offered`, race a pacer instead of waiting on. It is unrated."""
        now, fields = timezone.now(), read(NewPacerSerializer, request.data)
        return Response(show(TicketSerializer, matching.take_computer(player=player_of(request), **fields, now=now)))


class Computer(APIView):
    @extend_schema(operation_id="take_computer", request=NewComputerSerializer, responses=TicketSerializer)
    def post(self, request: Request) -> Response:
        """Once `pacer_offered`, race a computer instead of waiting on. It is unrated."""
        now, fields = timezone.now(), read(NewComputerSerializer, request.data)
        return Response(show(TicketSerializer, matching.take_computer(player=player_of(request), **fields, now=now)))
