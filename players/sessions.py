"""Browser sessions. The cookie is a guest's only key to their games, so it is renewed for as long as they visit."""

from collections.abc import Callable
from typing import Any

from django.contrib.auth import SESSION_KEY, user_logged_in, user_logged_out
from django.dispatch import receiver
from django.http import HttpRequest, HttpResponse
from django.utils import timezone

from . import signals


@receiver(user_logged_in)
def renew(request: HttpRequest, **kwargs: Any) -> None:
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


@receiver(user_logged_out)
def close_sockets(request: HttpRequest, user: Any, **kwargs: Any) -> None:
    if user:
        # Django sends this signal before it ends the session, but the sockets must find the session gone.
        request.session.flush()
        signals.recheck_sockets(user.pk)
