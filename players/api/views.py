from typing import Any

from django.contrib.auth import login
from drf_spectacular.utils import extend_schema, extend_schema_view
from rest_framework.authentication import SessionAuthentication
from rest_framework.generics import ListAPIView
from rest_framework.permissions import AllowAny, BasePermission, IsAuthenticated
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from common import limits
from common.api import Pages, read
from players import preferences, services, tokens
from players.models import Player
from players.preferences import SettingsSerializer

from .serializers import (
    NewTokenSerializer,
    NicknameSerializer,
    PlayerSerializer,
    SignedInSerializer,
    SignUpSerializer,
    TokenSerializer,
)


def player_of(request: Request) -> Player:
    """The caller, in a view that requires authentication."""
    assert isinstance(request.user, Player)
    return request.user


def _answer_with_token(player: Player, **options: Any) -> Response:
    return Response(SignedInSerializer({"token": tokens.issue(player, **options), "player": player}).data, 201)


class Players(APIView):
    permission_classes = [AllowAny]

    @extend_schema(operation_id="sign_up", request=SignUpSerializer, responses={201: SignedInSerializer})
    def post(self, request: Request) -> Response:
        """Make an account. With a guest's token, that guest becomes the account and keeps its games."""
        fields = read(SignUpSerializer, request.data)
        return _answer_with_token(
            services.sign_up(**fields, caller=services.caller(request), address=limits.address(request))
        )


class Me(APIView):
    @extend_schema(operation_id="get_me", responses=PlayerSerializer)
    def get(self, request: Request) -> Response:
        """Who the caller is."""
        return Response(PlayerSerializer(request.user).data)

    @extend_schema(operation_id="set_nickname", request=NicknameSerializer, responses=PlayerSerializer)
    def patch(self, request: Request) -> Response:
        """Choose a guest's nickname."""
        services.set_nickname(guest=player_of(request), **read(NicknameSerializer, request.data))
        return self.get(request)


class MySettings(APIView):
    @extend_schema(operation_id="get_settings", responses=SettingsSerializer)
    def get(self, request: Request) -> Response:
        """How the caller likes the site and the table."""
        return Response(preferences.of(player_of(request)))

    @extend_schema(operation_id="change_settings", request=SettingsSerializer, responses=SettingsSerializer)
    def patch(self, request: Request) -> Response:
        """Change the settings that are sent, and leave the others."""
        limits.spend("settings", player_of(request).pk)
        chosen = SettingsSerializer(data=request.data, partial=True)
        chosen.is_valid(raise_exception=True)
        preferences.change(player_of(request), chosen.validated_data)
        return self.get(request)


class Guests(APIView):
    permission_classes = [AllowAny]

    @extend_schema(operation_id="create_guest", request=None, responses={201: SignedInSerializer})
    def post(self, request: Request) -> Response:
        """Play at once, without a name."""
        return _answer_with_token(services.create_guest(address=limits.address(request)))


class GuestSession(APIView):
    permission_classes = [AllowAny]

    @extend_schema(exclude=True)
    def post(self, request: Request) -> Response:
        """Sign a first-time visitor in as a guest, with a session cookie instead of a token."""
        SessionAuthentication().enforce_csrf(request)
        player = services.caller(request)
        if player is None:
            player = services.create_guest(address=limits.address(request))
            login(request._request, player)
        return Response(PlayerSerializer(player).data)


@extend_schema_view(get=extend_schema(operation_id="list_tokens", description="The caller's tokens."))
class Tokens(ListAPIView):
    serializer_class = TokenSerializer
    pagination_class, ordering = Pages, "-created"

    def get_permissions(self) -> list[BasePermission]:
        return [AllowAny() if self.request.method == "POST" else IsAuthenticated()]

    def get_queryset(self) -> Any:
        return tokens.of_player(self.request.user.pk)

    @extend_schema(operation_id="sign_in", request=NewTokenSerializer, responses={201: SignedInSerializer})
    def post(self, request: Request) -> Response:
        """Get a new token. With a guest's token, the account takes over that guest's games."""
        fields = read(NewTokenSerializer, request.data)
        player = services.sign_in(request, username=fields.pop("username"), password=fields.pop("password"))
        return _answer_with_token(player, **fields)


class Token(APIView):
    @extend_schema(operation_id="revoke_token", responses={204: None})
    def delete(self, request: Request, key: str) -> Response:
        """Revoke a token, and close the sockets that it opened."""
        tokens.revoke(player=player_of(request), key=key)
        return Response(status=204)
