"""A guest's games are reached only through the cookie, so it is renewed for as long as the player keeps coming."""

from collections.abc import Callable

from django.contrib.auth import SESSION_KEY
from django.http import HttpRequest, HttpResponse
from django.utils import timezone


def renew(request: HttpRequest) -> None:
    """Writing to a session starts its year again. This writes once a month."""
    month = f"{timezone.now():%Y-%m}"
    if request.session.get("renewed") != month:
        request.session["renewed"] = month


def keep_alive(get_response: Callable[[HttpRequest], HttpResponse]) -> Callable[[HttpRequest], HttpResponse]:
    def middleware(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        if request.session.accessed and response.status_code < 400 and SESSION_KEY in request.session:
            renew(request)
        return response

    return middleware
