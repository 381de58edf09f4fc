"""The one kind of refusal, which becomes RFC 9457 JSON for programs and a page for people."""

import logging
from http import HTTPStatus
from typing import Any

from django.core.exceptions import SuspiciousOperation
from django.db import InterfaceError, OperationalError
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.template.loader import render_to_string
from django.utils.deprecation import MiddlewareMixin

log = logging.getLogger(__name__)

STATUSES = {
    "malformed": 400,
    "unauthenticated": 401,
    "deal_open": 403,
    "forbidden": 403,
    "not_found": 404,
    "method_not_allowed": 405,
    "game_over": 409,
    "name_taken": 409,
    "stale_version": 409,
    "too_large": 413,
    "illegal_move": 422,
    "unseen_card": 422,
    "rate_limited": 429,
    "server_error": 500,
    "dealing": 503,
    "unavailable": 503,
}
HOW_TO_SIGN_IN = "Send the header Authorization: Bearer <token>. POST /api/v1/guests gives a token at once."
DATABASE_DOWN = (OperationalError, InterfaceError)


class Problem(Exception):
    """A refusal. `detail` is for anybody to read, and is all that a page shows.

    `for_programs` follows it in the JSON, and may name fields and calls. `extra` joins the JSON too. A code that
    STATUSES does not list needs a `status`.
    """

    def __init__(
        self,
        code: str,
        detail: str,
        *,
        for_programs: str = "",
        status: int | None = None,
        retry_after: int | None = None,
        **extra: Any,
    ) -> None:
        super().__init__(detail)
        self.code, self.detail, self.retry_after, self.extra = code, detail, retry_after, extra
        self.for_programs = for_programs
        self.status = status or STATUSES[code]

    def fields(self) -> dict[str, Any]:
        waiting = {} if self.retry_after is None else {"retry_after": self.retry_after}
        return {"code": self.code, "detail": f"{self.detail} {self.for_programs}".strip(), **waiting, **self.extra}

    def body(self) -> dict[str, Any]:
        return {"type": "about:blank", "title": HTTPStatus(self.status).phrase, "status": self.status, **self.fields()}

    def headers(self) -> dict[str, str]:
        if self.retry_after is not None:
            return {"Retry-After": str(self.retry_after)}
        return {"WWW-Authenticate": "Bearer"} if self.status == HTTPStatus.UNAUTHORIZED else {}

    def response(self) -> HttpResponse:
        return JsonResponse(
            self.body(), status=self.status, headers=self.headers(), content_type="application/problem+json"
        )


def as_problem(error: Exception) -> Problem:
    """What a client is told about any failure. One that is not a refusal is logged, and says nothing of its cause."""
    if isinstance(error, Problem):
        return error
    if isinstance(error, SuspiciousOperation):
        return Problem("malformed", "The request is not one that a client would send.")
    if isinstance(error, DATABASE_DOWN):
        log.error("The database failed: %s", str(error).partition("\n")[0])
        return Problem("unavailable", "The server cannot reach its database. Please try again soon.", retry_after=2)
    log.error("Unexpected failure", exc_info=error)
    return Problem("server_error", "The server failed. Sending the same again is safe.")


def error_response(request: HttpRequest, error: Exception) -> HttpResponse:
    """JSON for a call of the API, and a page for anything else."""
    problem = as_problem(error)
    if request.path.startswith("/api/"):
        return problem.response()
    # Finding out who is signed in needs the database, which may be what has failed.
    user = getattr(request, "user", None) if problem.status < 500 else None
    page = render_to_string("problem.html", {"problem": problem.body() | {"detail": problem.detail}, "user": user})
    return HttpResponse(page, status=problem.status, headers=problem.headers())


class ProblemMiddleware(MiddlewareMixin):
    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        if request.path.startswith("/api/") or isinstance(error, (Problem, *DATABASE_DOWN)):
            return error_response(request, error)
        return None
