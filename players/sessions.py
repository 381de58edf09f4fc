"""Browser sessions. The cookie is a guest's only key to their games, so it is renewed for as long as they visit."""

from collections.abc import Callable

from django.contrib.auth import SESSION_KEY
from django.http import HttpRequest, HttpResponse
from django.utils import timezone


def renew(request: HttpRequest) -> None:
    """A session lasts a year from its last change, so change it once a month."""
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
