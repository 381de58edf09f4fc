from typing import Any

from django.utils import timezone
from drf_spectacular.utils import OpenApiParameter, extend_schema, extend_schema_view
from rest_framework.generics import ListAPIView
from rest_framework.request import Request
from rest_framework.response import Response

from common.api import Pages, read, show
from dailies.lookup import dailies_between, find_daily
from dailies.models import Daily
from dailies.serializers import DailySerializer
from games.api.deals import PublicView
from games.engine import VARIANTS

from .serializers import DaysQuery

DAILY_PARAMETERS = [
    OpenApiParameter("variant", str, OpenApiParameter.PATH, enum=list(VARIANTS)),
    OpenApiParameter("day", str, OpenApiParameter.PATH, description='"today", or a date such as 2027-01-02.'),
]


class DailyPages(Pages):
    def get_ordering(self, request: Request, queryset: Any, view: Any) -> tuple[str, ...]:
        return "-date", "variant"


@extend_schema_view(
    get=extend_schema(
        operation_id="list_dailies", parameters=[DaysQuery], description="Dailies, newest first. By default, today's."
    )
)
class Dailies(PublicView, ListAPIView):
    serializer_class = DailySerializer
    pagination_class = DailyPages
    queryset = Daily.objects.none()

    def get_queryset(self) -> Any:
        return dailies_between(**read(DaysQuery, self.request.query_params), now=timezone.now())


class OneDaily(PublicView):
    @extend_schema(operation_id="get_daily", parameters=DAILY_PARAMETERS, responses=DailySerializer)
    def get(self, request: Request, variant: str, day: str) -> Response:
        """A daily. While a new server is still making today's, the answer is 503 with Retry-After."""
        return Response(show(DailySerializer, find_daily(variant, day, timezone.now())))
