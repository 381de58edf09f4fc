"""Makes every form safe to send twice: its view runs once, and a repeat gets the same answer, cookies included.

A form needs only its `{% csrf_token %}`. Django gives that field a new random value each time it draws a page, so the
same address with the same fields can only be the same form on the same page.

An answer may hold a recovery code, a token or a session cookie. It is stored encrypted with a key made from the form's
fields, which are not stored, so the database and the secret key together are not enough to read it.
"""

import pickle
import time
from base64 import urlsafe_b64encode
from collections.abc import Callable
from datetime import timedelta

from cryptography.fernet import Fernet
from django.conf import settings
from django.db.models import Q
from django.http import HttpRequest, HttpResponseBase
from django.utils import timezone
from django.utils.crypto import salted_hmac

from common.problems import DATABASE_DOWN, error_response

from .models import FormSubmission

KEPT_FOR = timedelta(minutes=5)
ABANDONED_AFTER = timedelta(seconds=30)
"""A submission that has no answer by then was in a process that died."""
SECONDS_BETWEEN_LOOKS = 0.05


class DoubleSubmitMiddleware:
    """Stands outside the session and CSRF middleware, which would refuse a repeat once the first has signed in."""

    def __init__(self, get_response: Callable[[HttpRequest], HttpResponseBase]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponseBase:
        is_form = request.method == "POST" and not request.path.startswith("/api/")
        if not is_form or "csrfmiddlewaretoken" not in request.POST:
            return self.get_response(request)
        try:
            return self._answer_once(request)
        except DATABASE_DOWN as error:
            return error_response(request, error)

    def _answer_once(self, request: HttpRequest) -> HttpResponseBase:
        files = [(upload.name, upload.size) for _, uploads in request.FILES.lists() for upload in uploads]
        form = (request.get_full_path(), sorted(request.POST.lists()), files)
        digest, browser = _hash("digest", form).hex(), _browser(request.COOKIES)
        cipher = Fernet(urlsafe_b64encode(_hash("key", form)))

        earlier = _begin_or_wait(digest, browser)
        if earlier is None:
            response = self.get_response(request)
            _finish(digest, request, response, cipher)
            return response
        # A repeat has the old cookies if the first answer was lost, and the new ones if its headers got through. Any
        # other browser must not be handed this one's session, so it goes on to the CSRF check.
        if earlier.answer and browser in (earlier.browser, earlier.browser_after):
            return pickle.loads(cipher.decrypt(bytes(earlier.answer)))
        return self.get_response(request)


def _begin_or_wait(digest: str, browser: str) -> FormSubmission | None:
    """None if this request is to run the view. Otherwise the submission that it repeats, once that has its answer."""
    while True:
        now = timezone.now()
        stale = Q(sent_at__lt=now - KEPT_FOR) | Q(sent_at__lt=now - ABANDONED_AFTER, answer=None)
        FormSubmission.objects.filter(stale).delete()
        submission, is_first = FormSubmission.objects.get_or_create(digest=digest, defaults={"browser": browser})
        if is_first:
            return None
        if submission.answer is not None:
            return submission
        time.sleep(SECONDS_BETWEEN_LOOKS)


def _finish(digest: str, request: HttpRequest, response: HttpResponseBase, cipher: Fernet) -> None:
    submission = FormSubmission.objects.filter(digest=digest)
    if response.status_code >= 400 or response.streaming:
        # A refusal or a download changed nothing, so a repeat may run the view again.
        submission.delete()
        return
    # This browser has moved on from its earlier forms. Going back to one and sending it is a new wish, not a repeat.
    FormSubmission.objects.filter(browser_after=_browser(request.COOKIES)).delete()
    cookies = request.COOKIES | {name: cookie.value for name, cookie in response.cookies.items()}
    submission.update(answer=cipher.encrypt(pickle.dumps(response)), browser_after=_browser(cookies))


def _browser(cookies: dict[str, str]) -> str:
    names = settings.SESSION_COOKIE_NAME, settings.CSRF_COOKIE_NAME
    return _hash("browser", [cookies.get(name, "") for name in names]).hex()


def _hash(purpose: str, value: object) -> bytes:
    return salted_hmac(f"double_submit.{purpose}", ascii(value), algorithm="sha256").digest()
