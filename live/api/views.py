from typing import Any

from drf_spectacular.utils import extend_schema, extend_schema_view
from rest_framework.generics import ListAPIView
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from common.api import Pages, read
from live import notices
from players.api.views import player_of

from .serializers import NoticeFilter, NoticeSerializer, ReadNoticesSerializer


@extend_schema_view(
    get=extend_schema(
        operation_id="list_notices", parameters=[NoticeFilter], description="The caller's inbox, newest first."
    )
)
class Notices(ListAPIView):
    serializer_class = NoticeSerializer
    pagination_class, ordering = Pages, "-id"

    def get_queryset(self) -> Any:
        return notices.of_player(self.request.user.pk or 0).filter(**read(NoticeFilter, self.request.query_params))


class ReadNotices(APIView):
    @extend_schema(operation_id="read_notices", request=ReadNoticesSerializer, responses={204: None})
    def post(self, request: Request) -> Response:
        """Mark a notice and all earlier ones as read."""
        notices.mark_read(player_of(request).pk, **read(ReadNoticesSerializer, request.data))
        return Response(status=204)
