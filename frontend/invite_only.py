"""With SAMESUIT_INVITE_ONLY, whoever has no account gets only the ways in. `live.callers` does the same for sockets."""

from typing import Any

from django.conf import settings
from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse
from django.utils.deprecation import MiddlewareMixin

from common.problems import Problem
from players import services, tokens
from players.models import Player

# Everything else is closed, so a new page or call needs no thought to be safe. Signing up checks the invite itself.
OPEN_PAGES = ("sign-in", "sign-up", "recover", "club-invitation", "manifest", "service-worker", "schema", "api-docs")
OPEN_PATHS = ("/healthz", "/readyz", "/metrics")
OPEN_POSTS = ("/api/v1/players", "/api/v1/tokens")


class InviteOnlyMiddleware(MiddlewareMixin):
    def process_view(self, request: HttpRequest, *args: Any) -> HttpResponse | None:
        if not settings.INVITE_ONLY or _is_a_way_in(request):
            return None
        try:
            services.require_admitted(_caller(request))
        except Problem as problem:
            return (
                problem.response() if request.path.startswith("/api/") else redirect_to_login(request.get_full_path())
            )
        return None


def _is_a_way_in(request: HttpRequest) -> bool:
    match = request.resolver_match
    # The admin lets in only staff.
    if match and (match.app_name == "admin" or match.url_name in OPEN_PAGES):
        return True
    return request.path in OPEN_PATHS or (request.method == "POST" and request.path in OPEN_POSTS)


def _caller(request: HttpRequest) -> Player | None:
    scheme, _, token = request.headers.get("Authorization", "").partition(" ")
    if scheme.lower() == "bearer" and request.path.startswith("/api/"):
        return tokens.find(token.strip()).user
    return services.caller(request)
