"""How DRF reads requests and words its refusals."""

from collections.abc import Iterable, Iterator
from functools import cache
from typing import Any

from django.core.exceptions import ValidationError
from django.db import DataError
from django.http import Http404, HttpResponse
from rest_framework import exceptions
from rest_framework.fields import BooleanField, empty
from rest_framework.negotiation import BaseContentNegotiation
from rest_framework.pagination import CursorPagination
from rest_framework.parsers import BaseParser
from rest_framework.renderers import BaseRenderer
from rest_framework.request import Request
from rest_framework.serializers import Serializer

from .problems import HOW_TO_SIGN_IN, Problem

_CODES = {400: "malformed", 401: "unauthenticated", 403: "forbidden", 404: "not_found", 405: "method_not_allowed"}


class AlwaysJson(BaseContentNegotiation):
    """There is one format, so a missing or careless Content-Type or Accept is no reason to refuse."""

    def select_parser(self, request: Request, parsers: Iterable[BaseParser]) -> BaseParser:
        return next(iter(parsers))

    def select_renderer(
        self, request: Request, renderers: Iterable[BaseRenderer], format_suffix: str | None = None
    ) -> tuple[BaseRenderer, str]:
        renderer = next(iter(renderers))
        return renderer, renderer.media_type


class Pages(CursorPagination):
    """A list in the order that its view's `ordering` names."""

    page_size = 100

    def get_ordering(self, request: Request, queryset: Any, view: Any) -> tuple[str, ...]:
        return (view.ordering,)

    def paginate_queryset(self, queryset: Any, request: Request, view: Any = None) -> Any:
        try:
            return super().paginate_queryset(queryset, request, view)
        except (ValueError, ValidationError, OverflowError, DataError) as error:
            raise Problem("malformed", "That cursor is damaged. Follow `next` as it was given.") from error


class KnownFieldsOnly(Serializer):
    # For a body in which a misspelt field would do harm if it were ignored. A docstring would reach the API's schema.

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        for name in self.initial_data:
            if name not in self.fields:
                raise exceptions.ValidationError(f"{name[:30]!r} is no field. Choose among {', '.join(self.fields)}.")
        return attrs


class Query(Serializer):
    """The parameters of a list. Any other is refused, since a filter that was ignored would give a wrong answer."""

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        known = [*self.fields, "cursor"]
        for name in self.initial_data:
            if name not in known:
                raise exceptions.ValidationError(
                    f"{name[:30]!r} is no parameter here. Choose among {', '.join(known)}."
                )
        return attrs


class Flag(BooleanField):
    """A filter that is `true` or `false`. DRF's own field would take a parameter that is left out as `false`."""

    default_empty_html = empty

    def __init__(self, help_text: str) -> None:
        super().__init__(required=False, help_text=help_text)


def read(serializer: type[Serializer], data: Any) -> dict[str, Any]:
    """The validated fields of a request's body or query."""
    reader = serializer(data=data)
    reader.is_valid(raise_exception=True)
    return reader.validated_data


def show(serializer: type[Serializer], thing: Any) -> dict[str, Any]:
    """A thing's JSON. Each serializer is made only once, since making one costs more than the rest of a move."""
    return _made(serializer).to_representation(thing)


@cache
def _made(serializer: type[Serializer]) -> Serializer:
    return serializer()


def handle_exception(error: Exception, context: dict[str, Any]) -> HttpResponse | None:
    if isinstance(error, Http404):
        error = exceptions.NotFound()
    elif isinstance(error, exceptions.NotAuthenticated):
        error = Problem("unauthenticated", HOW_TO_SIGN_IN)
    elif isinstance(error, RecursionError):
        error = exceptions.ParseError("The JSON is nested too deeply.")
    if isinstance(error, exceptions.APIException):
        error = Problem(_CODES.get(error.status_code, "malformed"), " ".join(list(_sentences(error.detail))[:3]))
    return error.response() if isinstance(error, Problem) else None


def _sentences(detail: Any, field: str = "") -> Iterator[str]:
    if isinstance(detail, dict):
        for name, inner in detail.items():
            yield from _sentences(inner, "" if name == "non_field_errors" else f"{field}{name}: ")
    elif isinstance(detail, list):
        for inner in detail:
            yield from _sentences(inner, field)
    else:
        yield f"{field}{detail}"
