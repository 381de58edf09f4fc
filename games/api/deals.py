"""What anyone may read: variants and replays."""

from drf_spectacular.utils import extend_schema
from rest_framework.permissions import AllowAny
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from common import limits
from common.api import read
from games.engine import VARIANTS
from games.services import replays

from .serializers import NewReplaySerializer, PositionsSerializer, VariantSerializer


class PublicView(APIView):
    permission_classes = [AllowAny]


class Variants(PublicView):
    @extend_schema(operation_id="list_variants", responses=VariantSerializer(many=True))
    def get(self, request: Request) -> Response:
        """Every variant, with its rules as data."""
        return Response(VariantSerializer(VARIANTS.values(), many=True).data)


class Replays(PublicView):
    @extend_schema(operation_id="replay_line", request=NewReplaySerializer, responses=PositionsSerializer)
    def post(self, request: Request) -> Response:
        """The positions along a line from a seed's deal."""
        fields = read(NewReplaySerializer, request.data)
        return Response({"positions": replays.positions(**fields, address=limits.address(request))})
