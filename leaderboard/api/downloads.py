"""Streamed exports."""

from django.http import StreamingHttpResponse
from django.utils import timezone
from drf_spectacular.utils import extend_schema
from rest_framework.request import Request

from common.api import read
from common.downloads import CSV, JSON_LINES, download
from dailies.api.views import DAILY_PARAMETERS
from dailies.lookup import find_daily
from games.api.deals import PublicView
from leaderboard.serializers import BoardQuery
from leaderboard.services import exports


class ClosedDaily(PublicView):
    @extend_schema(operation_id="export_daily", parameters=DAILY_PARAMETERS, responses={(200, JSON_LINES): bytes})
    def get(self, request: Request, variant: str, day: str) -> StreamingHttpResponse:
        """JSON Lines: the daily with its seed, then every ranked line. 403 `deal_open` until it closes."""
        now = timezone.now()
        daily = find_daily(variant, day, now)
        return download(request, exports.closed_daily(daily, now), JSON_LINES, f"{variant}-{daily.date}.jsonl")


class BoardCsv(PublicView):
    @extend_schema(operation_id="export_board", parameters=[*DAILY_PARAMETERS, BoardQuery], responses={(200, CSV): str})
    def get(self, request: Request, variant: str, day: str) -> StreamingHttpResponse:
        """A whole board. A name that a spreadsheet would take for anything but text starts with an apostrophe."""
        daily, query = find_daily(variant, day, timezone.now()), read(BoardQuery, request.query_params)
        filename = f"{variant}-{daily.date}-{query['board']}{'-bots' * query['bots']}.csv"
        return download(request, exports.board_csv(daily, **query), CSV, filename)
