from typing import Any

from django.contrib.auth.signals import user_logged_in, user_logged_out
from django.dispatch import receiver
from django.http import HttpRequest

from . import sessions, signals
from .models import Player


@receiver(user_logged_in)
def stamp_session(request: HttpRequest, **kwargs: Any) -> None:
    sessions.renew(request)


@receiver(user_logged_out)
def close_sockets(request: HttpRequest, user: Player | None, **kwargs: Any) -> None:
    if user:
        # Django sends this signal before it ends the session, which the sockets must find gone.
        request.session.flush()
        signals.recheck_sockets(user.pk)
