"""Django's own failures, on the page that refusals use. It needs neither the request nor the database."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from common.problems import Problem


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    return _page("malformed", "The server could not make sense of that request.")


def forbidden(request: HttpRequest, exception: Exception) -> HttpResponse:
    return _page("forbidden", "This page is not open to you.")


def stale_form(request: HttpRequest, reason: str = "") -> HttpResponse:
    return _page("forbidden", "That form was out of date, or cookies are off. Go back, reload it and send it again.")


def not_found(request: HttpRequest, exception: Exception) -> HttpResponse:
    return _page("not_found", "There is no page at this address. The link may be old or mistyped.")


def server_error(request: HttpRequest) -> HttpResponse:
    return _page("server_error", "The fault is ours, and your games are safe. Please try again in a moment.")


def _page(code: str, detail: str) -> HttpResponse:
    problem = Problem(code, detail)
    return render(None, "problem.html", {"problem": problem.body()}, status=problem.status)
