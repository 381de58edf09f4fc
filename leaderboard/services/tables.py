"""Writing many rows in plain SQL, which is the same text on SQLite and PostgreSQL."""

from collections.abc import Sequence
from typing import Any

from django.db import connections

from common import sql

ROWS_A_STATEMENT = 500


def marks(count: int) -> str:
    return f"({', '.join(['%s'] * count)})"


def upsert(table: str, columns: Sequence[str], rows: Sequence[Sequence[Any]], *, key: int, add: bool = False) -> None:
    """Write rows, in order. The first `key` columns name a row; its others are replaced or, with `add`, added to."""
    changes = ", ".join(f"{column} = {f'{table}.{column} + ' * add}excluded.{column}" for column in columns[key:])
    for start in range(0, len(rows), ROWS_A_STATEMENT):
        chunk = rows[start : start + ROWS_A_STATEMENT]
        sql.run(
            f"INSERT INTO {table} ({', '.join(columns)}) VALUES {', '.join([marks(len(columns))] * len(chunk))} "
            f"ON CONFLICT ({', '.join(columns[:key])}) DO UPDATE SET {changes}",
            [value for row in chunk for value in row],
        )


def delete(table: str, columns: Sequence[str], keys: Sequence[Sequence[Any]]) -> None:
    if keys:
        with connections["default"].cursor() as cursor:
            cursor.executemany(f"DELETE FROM {table} WHERE {' AND '.join(f'{name} = %s' for name in columns)}", keys)


def row_lock() -> str:
    """Ends a SELECT that locks its rows. On SQLite a transaction already has the database to itself."""
    return " FOR NO KEY UPDATE" if connections["default"].features.has_select_for_update else ""
