"""The OpenAPI schema: its view, and what every call has in common."""

from functools import cache
from typing import Any

from django.http import HttpRequest, JsonResponse
from drf_spectacular.generators import SchemaGenerator
from drf_spectacular.openapi import AutoSchema
from rest_framework import serializers


class ProblemSerializer(serializers.Serializer):
    type = serializers.CharField()
    title = serializers.CharField()
    status = serializers.IntegerField()
    code = serializers.CharField(help_text="Stable, for programs to act on.")
    detail = serializers.CharField(help_text="For people to read.")
    action_index = serializers.IntegerField(required=False, help_text="Which action of the batch was refused.")
    retry_after = serializers.IntegerField(required=False, help_text="Seconds to wait.")
    game = serializers.DictField(required=False, help_text="The present game, with `stale_version`.")


class ProblemSchema(AutoSchema):
    # The refusals that any call may give, and those that only a call that writes may give.
    ANY_CALL = (400, 401, 403, 404, 413, 429, 503)
    WRITING_CALL = (409, 422)

    def get_operation(self, *args: Any, **kwargs: Any) -> dict[str, Any] | None:
        operation = super().get_operation(*args, **kwargs)
        if operation:
            problem = self.resolve_serializer(ProblemSerializer(), "response").ref
            refusal = {"description": "A refusal.", "content": {"application/problem+json": {"schema": problem}}}
            for status in self.ANY_CALL + self.WRITING_CALL * (self.method != "GET"):
                operation["responses"].setdefault(str(status), refusal)
        return operation


@cache
def _document() -> dict[str, Any]:
    return SchemaGenerator().get_schema(public=True)


def schema(request: HttpRequest) -> JsonResponse:
    """The schema is generated once for each process, because that is slow."""
    return JsonResponse(_document())
