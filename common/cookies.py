"""Browsers send a host's cookies to every port on it, so each installation has cookie names of its own.

A guest's session cookie is the only way to their games, and its name changes with an upgrade, a restore or a move to
another database. So a session that is in this database is accepted under any installation's name. Cookies under other
names are never changed or deleted, since another server may be using them.
"""

from collections.abc import Callable

from django.conf import global_settings, settings
from django.contrib.messages.storage.cookie import CookieStorage
from django.contrib.sessions.models import Session
from django.http import HttpRequest, HttpResponse

from .problems import DATABASE_DOWN, error_response


def session_key(request: HttpRequest) -> str | None:
    if key := request.COOKIES.get(settings.SESSION_COOKIE_NAME):
        return key
    prefix = global_settings.SESSION_COOKIE_NAME
    keys = [key for name, key in request.COOKIES.items() if name.startswith(prefix) and key.isalnum()]
    if not keys:
        return None
    return Session.objects.filter(pk__in=keys).order_by("expire_date").values_list("pk", flat=True).last()


def adopt_cookies(get_response: Callable[[HttpRequest], HttpResponse]) -> Callable[[HttpRequest], HttpResponse]:
    """Middleware that follows Django's session middleware, and copies cookies to this installation's names."""

    def middleware(request: HttpRequest) -> HttpResponse:
        try:
            key = session_key(request)
        except DATABASE_DOWN as error:
            # Going on without the session could replace a guest with a new one.
            return error_response(request, error)
        if key and key != request.session.session_key:
            request.session = type(request.session)(key)
            request.session.modified = True
        # A page that was open during an upgrade still sends the token from Django's default cookie.
        if token := request.COOKIES.get(global_settings.CSRF_COOKIE_NAME):
            request.COOKIES.setdefault(settings.CSRF_COOKIE_NAME, token)
        return get_response(request)

    return middleware


class MessageStorage(CookieStorage):
    cookie_name = f"messages_{settings.COOKIE_SUFFIX}"
