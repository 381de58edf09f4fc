"""Answers that are streamed as a file."""

import json
from collections.abc import Iterable, Iterator
from typing import Any

from django.db.models import Model, QuerySet
from django.http import StreamingHttpResponse
from django.utils.http import content_disposition_header
from rest_framework.request import Request
from rest_framework.utils.encoders import JSONEncoder

from . import limits

JSON_LINES, CSV = "application/jsonl", "text/csv"
ROWS_A_CHUNK = 100


def download(request: Request, chunks: Iterator[str], kind: str, filename: str) -> StreamingHttpResponse:
    limits.spend("exports", request.user.pk or limits.address(request))
    headers = {"Content-Disposition": content_disposition_header(True, filename), "Cache-Control": "private, no-cache"}
    return StreamingHttpResponse(chunks, content_type=f"{kind}; charset=utf-8", headers=headers)


def json_lines(rows: Iterable[dict[str, Any]]) -> str:
    return "".join(json.dumps(row, separators=(",", ":"), cls=JSONEncoder) + "\n" for row in rows)


def in_chunks[Row: Model](rows: QuerySet[Row]) -> Iterator[list[Row]]:
    """In order of id. Each chunk is a query of its own, so that no cursor stays open while a slow download goes on."""
    rows = rows.order_by("pk")
    chunk = list(rows[:ROWS_A_CHUNK])
    while chunk:
        yield chunk
        chunk = list(rows.filter(pk__gt=chunk[-1].pk)[:ROWS_A_CHUNK])
