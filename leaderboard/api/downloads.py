"""Streamed exports."""

from collections.abc import Iterator

from django.http import StreamingHttpResponse
from django.utils import timezone
from django.utils.http import content_disposition_header
from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.views import APIView

from common import limits
from common.api import read
from dailies.api.views import DAILY_PARAMETERS
from dailies.lookup import find_daily
from games.api.deals import PublicView
from leaderboard.services import boards, exports
from players.api.views import player_of

from .serializers import BoardQuery

JSON_LINES, CSV = "application/jsonl", "text/csv"


def _download(request: Request, chunks: Iterator[str], kind: str, filename: str) -> StreamingHttpResponse:
    limits.spend("exports", request.user.pk or limits.address(request))
    headers = {"Content-Disposition": content_disposition_header(True, filename), "Cache-Control": "private, no-cache"}
    return StreamingHttpResponse(chunks, content_type=f"{kind}; charset=utf-8", headers=headers)


class MyGames(APIView):
    @extend_schema(operation_id="export_my_games", responses={(200, JSON_LINES): bytes})
    def get(self, request: Request) -> StreamingHttpResponse:
        """The caller's games as JSON Lines, each with its actions and claims. An open contest's seed is null."""
        return _download(request, exports.games(player_of(request), timezone.now()), JSON_LINES, "my-games.jsonl")


class ClosedDaily(PublicView):
    @extend_schema(operation_id="export_daily", parameters=DAILY_PARAMETERS, responses={(200, JSON_LINES): bytes})
    def get(self, request: Request, variant: str, day: str) -> StreamingHttpResponse:
        """JSON Lines: the daily with its seed, then every ranked line. 403 `deal_open` until it closes."""
        now = timezone.now()
        daily = find_daily(variant, day, now)
        return _download(request, exports.closed_daily(daily, now), JSON_LINES, f"{variant}-{daily.date}.jsonl")


class BoardCsv(PublicView):
    @extend_schema(operation_id="export_board", parameters=[*DAILY_PARAMETERS, BoardQuery], responses={(200, CSV): str})
    def get(self, request: Request, variant: str, day: str) -> StreamingHttpResponse:
        """A whole board. A name that a spreadsheet would take for anything but text starts with an apostrophe."""
        daily, query = find_daily(variant, day, timezone.now()), read(BoardQuery, request.query_params)
        filename = f"{variant}-{daily.date}-{query['board']}{'-bots' * query['bots']}.csv"
        return _download(request, exports.board(boards.ladder(daily, **query)), CSV, filename)
