from django.http import StreamingHttpResponse
from django.utils import timezone
from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.views import APIView

from common.downloads import JSON_LINES, download
from games.services import exports
from players.api.views import player_of


class MyGames(APIView):
    @extend_schema(operation_id="export_my_games", responses={(200, JSON_LINES): bytes})
    def get(self, request: Request) -> StreamingHttpResponse:
        """The caller's games as JSON Lines, each with its actions and claims. An open contest's seed is null."""
        return download(request, exports.games(player_of(request), timezone.now()), JSON_LINES, "my-games.jsonl")
