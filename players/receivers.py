from typing import Any

from django.contrib.auth import user_logged_in, user_logged_out
from django.dispatch import receiver
from django.http import HttpRequest

from . import sessions, signals


@receiver(user_logged_in)
def start_the_sessions_year(request: HttpRequest, **kwargs: Any) -> None:
    sessions.renew(request)


@receiver(user_logged_out)
def close_sockets(request: HttpRequest, user: Any, **kwargs: Any) -> None:
    if user:
        # Django sends this signal before it ends the session, but the sockets must find the session gone.
        request.session.flush()
        signals.recheck_sockets(user.pk)
