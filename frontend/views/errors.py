"""Django's own failures, shown on the same page as the site's refusals."""

from django.http import HttpRequest, HttpResponse

from common.problems import Problem, error_response


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    return error_response(request, Problem("malformed", "The server could not make sense of that request."))


def forbidden(request: HttpRequest, exception: Exception) -> HttpResponse:
    return error_response(request, Problem("forbidden", "This page is not open to you."))


def stale_form(request: HttpRequest, reason: str = "") -> HttpResponse:
    advice = "That form was out of date, or cookies are off. Go back, reload it and send it again."
    return error_response(request, Problem("forbidden", advice))


def not_found(request: HttpRequest, exception: Exception) -> HttpResponse:
    advice = "There is no page at this address. The link may be old or mistyped."
    return error_response(request, Problem("not_found", advice))


def server_error(request: HttpRequest) -> HttpResponse:
    advice = "The fault is ours, and your games are safe. Please try again in a moment."
    return error_response(request, Problem("server_error", advice))
