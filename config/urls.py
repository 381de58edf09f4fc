from django.contrib import admin
from django.http import HttpRequest, HttpResponse
from django.urls import include, path, re_path
from django.views.decorators.csrf import csrf_exempt
from drf_spectacular.views import SpectacularSwaggerSplitView

from common.problems import Problem
from common.schema import schema

API_APPS = (
    "games",
    "dailies",
    "players",
    "live",
    "leaderboard",
    "leaderboard.fair_play",
    "competitions.races",
    "competitions.challenges",
    "competitions.clubs",
    "competitions.tournaments",
    "competitions.ladder",
)


@csrf_exempt
def no_such_call(request: HttpRequest) -> HttpResponse:
    raise Problem("not_found", "There is no such call. Paths have no trailing slash, and /api/docs lists them.")


urlpatterns = [
    path("", include("ops.health")),
    *(path("api/v1/", include(f"{app}.api.urls")) for app in API_APPS),
    path("api/v1/schema", schema, name="schema"),
    path("api/docs", SpectacularSwaggerSplitView.as_view(url_name="schema"), name="api-docs"),
    re_path(r"^api/", no_such_call),
    path("admin/", admin.site.urls),
    path("", include("frontend.urls")),
]

handler400 = "frontend.views.errors.bad_request"
handler403 = "frontend.views.errors.forbidden"
handler404 = "frontend.views.errors.not_found"
handler500 = "frontend.views.errors.server_error"
