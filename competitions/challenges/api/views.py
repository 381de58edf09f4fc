from typing import Any
from uuid import UUID

from django.utils import timezone
from drf_spectacular.utils import extend_schema, extend_schema_view
from rest_framework.generics import ListAPIView
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from common.api import Pages, read, show
from competitions.challenges.services import ending, entering, reading, records
from games.api.deals import PublicView
from players.api.views import player_of

from . import serializers as shapes


def _load(request: Request, challenge_id: UUID) -> reading.Overview:
    return ending.load(challenge_id, request.user.pk, timezone.now())


def _answer(request: Request, challenge_id: UUID, status: int = 200) -> Response:
    return Response(show(shapes.ChallengeSerializer, _load(request, challenge_id)), status)


@extend_schema_view(
    get=extend_schema(
        operation_id="list_challenges", parameters=[shapes.ChallengeFilter], description="The caller's, newest first."
    )
)
class Challenges(ListAPIView):
    serializer_class = shapes.ChallengeSummarySerializer
    pagination_class, ordering = Pages, "-contest_id"

    def get_queryset(self) -> Any:
        wanted = read(shapes.ChallengeFilter, self.request.query_params)
        return reading.of_player(self.request.user.pk or 0).filter(**wanted)

    @extend_schema(
        operation_id="create_challenge",
        request=shapes.NewChallengeSerializer,
        responses={201: shapes.ChallengeSerializer},
    )
    def post(self, request: Request) -> Response:
        """Make a challenge on a new secret deal. The host joins it like anyone else."""
        fields = read(shapes.NewChallengeSerializer, request.data)
        if "opponent" in fields:
            fields["opponent"] = entering.opponent_named(fields["opponent"])
        return _answer(request, entering.create(host=player_of(request), **fields, now=timezone.now()).pk, 201)


class OneChallenge(PublicView):
    @extend_schema(operation_id="get_challenge", responses=shapes.ChallengeSerializer)
    def get(self, request: Request, id: UUID) -> Response:
        """A challenge as it stands, with everyone who has opened it."""
        return _answer(request, id)


class Join(APIView):
    @extend_schema(operation_id="join_challenge", request=None, responses=shapes.ChallengeSerializer)
    def post(self, request: Request, id: UUID) -> Response:
        """Get a `game`, and start its clock. 409 `challenge_full` or `challenge_ended` if there is no seat."""
        entering.join(id, player=player_of(request), now=timezone.now())
        return _answer(request, id)


class End(APIView):
    @extend_schema(operation_id="end_challenge", request=None, responses=shapes.ChallengeSerializer)
    def post(self, request: Request, id: UUID) -> Response:
        """As the host, end it before its deadline. 409 `still_playing` while anyone is."""
        ending.end_early(id, host=player_of(request), now=timezone.now())
        return _answer(request, id)


class Back(APIView):
    @extend_schema(operation_id="challenge_back", request=None, responses={201: shapes.ChallengeSerializer})
    def post(self, request: Request, id: UUID) -> Response:
        """Make a new challenge, and tell this one's other players of it."""
        return _answer(request, entering.challenge_back(id, host=player_of(request), now=timezone.now()).pk, 201)


class Ghosts(APIView):
    @extend_schema(operation_id="get_challenge_ghosts", responses=shapes.GhostsSerializer)
    def get(self, request: Request, id: UUID) -> Response:
        """For a player of the challenge: how far earlier players had come at each second."""
        return Response(show(shapes.GhostsSerializer, {"results": reading.ghosts(_load(request, id))}))


class Replays(PublicView):
    @extend_schema(operation_id="get_challenge_replays", responses=shapes.ChallengeReplaysSerializer)
    def get(self, request: Request, id: UUID) -> Response:
        """The seed and everyone's line. 403 `deal_open` until the challenge has ended."""
        view = _load(request, id)
        found = {"players": reading.replays(view, timezone.now()), "deal": view.challenge.contest.deal}
        return Response(show(shapes.ChallengeReplaysSerializer, found))


class HeadToHead(APIView):
    @extend_schema(operation_id="get_head_to_head", responses=shapes.HeadToHeadsSerializer)
    def get(self, request: Request) -> Response:
        """The caller's record against each player met in their latest 200 finished challenges."""
        return Response(show(shapes.HeadToHeadsSerializer, {"results": records.of(player_of(request))}))
