"""Plain SQL, for loading a game and storing a move, where building an ORM query would cost more than all the rest.

Each statement is the same text on SQLite and PostgreSQL.
"""

from collections.abc import Sequence
from datetime import datetime
from typing import Any
from uuid import UUID

from django.db import connections


class Frequent(str):
    """A statement that finds its rows by their keys, so that one plan suits every call. PostgreSQL keeps that plan."""


def run(statement: str, values: Sequence[Any]) -> tuple[Any, ...] | None:
    """The first row, if the statement gives any."""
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
        cursor.execute(Frequent(statement), adapted)
        return cursor.fetchone() if cursor.description else None
