from django.utils import timezone
from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework.request import Request
from rest_framework.response import Response

from common.api import show
from dailies.lookup import find_daily
from dailies.serializers import DailySerializer
from games.api.deals import PublicView
from games.engine import VARIANTS

DAILY_PARAMETERS = [
    OpenApiParameter("variant", str, OpenApiParameter.PATH, enum=list(VARIANTS)),
    OpenApiParameter("day", str, OpenApiParameter.PATH, description='"today", or a date such as 2027-01-02.'),
]


class OneDaily(PublicView):
    @extend_schema(operation_id="get_daily", parameters=DAILY_PARAMETERS, responses=DailySerializer)
    def get(self, request: Request, variant: str, day: str) -> Response:
        """A daily. While a new server is still making today's, the answer is 503 with Retry-After."""
        return Response(show(DailySerializer, find_daily(variant, day, timezone.now())))
