"""What anyone may read: variants, dailies and replays."""

from django.utils import timezone
from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework.permissions import AllowAny
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from common import limits
from common.api import read
from games.engine import VARIANTS
from games.services import dailies, replays, showing

from .serializers import DailySerializer, NewReplaySerializer, PositionsSerializer, VariantSerializer

DAILY_PARAMETERS = [
    OpenApiParameter("variant", str, OpenApiParameter.PATH, enum=list(VARIANTS)),
    OpenApiParameter("day", str, OpenApiParameter.PATH, description='"today", or a date such as 2027-01-02.'),
]


class PublicView(APIView):
    permission_classes = [AllowAny]


class Variants(PublicView):
    @extend_schema(operation_id="list_variants", responses=VariantSerializer(many=True))
    def get(self, request: Request) -> Response:
        """Every variant, with its rules as data."""
        return Response([showing.variant(variant) for variant in VARIANTS.values()])


class OneDaily(PublicView):
    @extend_schema(operation_id="get_daily", parameters=DAILY_PARAMETERS, responses=DailySerializer)
    def get(self, request: Request, variant: str, day: str) -> Response:
        """A daily. While a new server is still making today's, the answer is 503 with Retry-After."""
        now = timezone.now()
        return Response(showing.daily(dailies.get(variant, day, now), now))


class Replays(PublicView):
    @extend_schema(operation_id="replay_line", request=NewReplaySerializer, responses=PositionsSerializer)
    def post(self, request: Request) -> Response:
        """The positions along a line from a seed's deal."""
        fields = read(NewReplaySerializer, request.data)
        return Response({"positions": replays.positions(**fields, address=limits.address(request))})
