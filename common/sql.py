"""Plain SQL, for the few statements that run on every move or claim, where building an ORM query would cost the most.

Each statement is the same text on SQLite and PostgreSQL.
"""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from datetime import datetime
from typing import Any
from uuid import UUID

from django.db import connections


def run(statement: str, values: Sequence[Any]) -> tuple[Any, ...] | None:
    """The first row, if the statement gives any."""
    return next(iter(rows(statement, values)), None)


def rows(statement: str, values: Sequence[Any]) -> list[tuple[Any, ...]]:
    with _executed(statement, values) as cursor:
        return cursor.fetchall() if cursor.description else []


def changed(statement: str, values: Sequence[Any]) -> int:
    """How many rows the statement changed."""
    with _executed(statement, values) as cursor:
        return cursor.rowcount


@contextmanager
def _executed(statement: str, values: Sequence[Any]) -> Iterator[Any]:
    connection = connections["default"]
    adapted = [
        value.hex
        if isinstance(value, UUID)
        else connection.ops.adapt_datetimefield_value(value)
        if isinstance(value, datetime)
        else value
        for value in values
    ]
    with connection.cursor() as cursor:
        cursor.execute(statement, adapted)
        yield cursor
