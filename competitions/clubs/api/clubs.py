"""Making, joining and running clubs. To anyone but a member, every call on a club is a 404."""

from typing import Any
from uuid import UUID

from django.utils import timezone
from drf_spectacular.utils import extend_schema, extend_schema_view
from rest_framework.generics import ListAPIView
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from common.api import Pages, read, show
from competitions.clubs.models import MEMBERS_AND_WAITING, MOST_MEMBERS, Member, Role
from competitions.clubs.services import access, membership, organising, reading
from players.api.views import player_of

from . import serializers as shapes


def _club(request: Request, club_id: UUID, status: int = 200) -> Response:
    return Response(show(shapes.ClubSerializer, reading.overview(club_id, request.user.pk, timezone.now())), status)


class WholeClub(Pages):
    page_size = MOST_MEMBERS


@extend_schema_view(
    get=extend_schema(operation_id="list_clubs", description="The caller's clubs, and those that it waits to join.")
)
class Clubs(ListAPIView):
    serializer_class = shapes.ClubSummarySerializer
    pagination_class, ordering = WholeClub, "pk"

    def get_queryset(self) -> Any:
        return Member.objects.filter(player=self.request.user.pk, role__in=MEMBERS_AND_WAITING).select_related("club")

    @extend_schema(
        operation_id="create_club", request=shapes.ClubSettingsSerializer, responses={201: shapes.ClubSerializer}
    )
    def post(self, request: Request) -> Response:
        """Make a club, with the caller as its owner. A guest cannot."""
        settings = read(shapes.ClubSettingsSerializer, request.data)
        return _club(request, organising.create(player=player_of(request), now=timezone.now(), **settings).pk, 201)


class OneClub(APIView):
    @extend_schema(operation_id="get_club", responses=shapes.ClubSerializer)
    def get(self, request: Request, id: UUID) -> Response:
        """A club's settings, and what there is to play today."""
        return _club(request, id)

    @extend_schema(operation_id="change_club", request=shapes.ClubSettingsSerializer, responses=shapes.ClubSerializer)
    def patch(self, request: Request, id: UUID) -> Response:
        """As an organiser, change any settings. A deal that somebody has started stays as it is."""
        settings = shapes.ClubSettingsSerializer(data=request.data, partial=True)
        settings.is_valid(raise_exception=True)
        organising.change(id, player=player_of(request), now=timezone.now(), **settings.validated_data)
        return _club(request, id)


class Join(APIView):
    @extend_schema(
        operation_id="join_club",
        request=shapes.InviteSerializer,
        responses={200: shapes.ClubSerializer, 202: shapes.ClubSummarySerializer},
    )
    def post(self, request: Request, id: UUID) -> Response:
        """Join by the secret in the club's link. The status is 202 if an organiser has yet to admit the caller."""
        fields = read(shapes.InviteSerializer, request.data)
        own = membership.join(id, player=player_of(request), **fields, now=timezone.now())
        return _club(request, id) if own.is_member else Response(show(shapes.ClubSummarySerializer, own), 202)


class Leave(APIView):
    @extend_schema(operation_id="leave_club", request=None, responses={204: None})
    def post(self, request: Request, id: UUID) -> Response:
        """Leave, or stop waiting to be admitted. The club is deleted when its last member leaves."""
        membership.leave(id, player=player_of(request), now=timezone.now())
        return Response(status=204)


class Invite(APIView):
    @extend_schema(operation_id="replace_club_invite", request=None, responses=shapes.ClubSerializer)
    def post(self, request: Request, id: UUID) -> Response:
        """As an organiser, make a new link. The old one stops working."""
        organising.replace_invite(id, player=player_of(request))
        return _club(request, id)


class Close(APIView):
    @extend_schema(operation_id="close_club", request=None, responses=shapes.ClubSerializer)
    def post(self, request: Request, id: UUID) -> Response:
        """As the owner, end the club's deals for good. Its members can still read its results."""
        organising.close(id, player=player_of(request), now=timezone.now())
        return _club(request, id)


@extend_schema_view(
    get=extend_schema(
        operation_id="list_club_members",
        description="The members. Organisers also get those who are waiting and those who were removed.",
    )
)
class Members(ListAPIView):
    serializer_class = shapes.ClubMemberSerializer
    pagination_class, ordering = WholeClub, "pk"
    queryset = Member.objects.none()

    def get_queryset(self) -> Any:
        return reading.member_list(access.member(self.kwargs["id"], self.request.user.pk))


class OneMember(APIView):
    @extend_schema(
        operation_id="change_club_member", request=shapes.DecisionSerializer, responses=shapes.ClubMemberSerializer
    )
    def patch(self, request: Request, id: UUID, member: int) -> Response:
        """As an organiser, admit, promote, demote or remove somebody. As the owner, hand the club over."""
        role = read(shapes.DecisionSerializer, request.data)["role"]
        changed = membership.decide(id, member, player=player_of(request), role=role, now=timezone.now())
        return Response(show(shapes.ClubMemberSerializer, changed))

    @extend_schema(operation_id="remove_club_member", responses={204: None})
    def delete(self, request: Request, id: UUID, member: int) -> Response:
        """As an organiser, remove somebody. Their open games stop counting, and the link no longer admits them."""
        membership.decide(id, member, player=player_of(request), role=Role.REMOVED, now=timezone.now())
        return Response(status=204)
