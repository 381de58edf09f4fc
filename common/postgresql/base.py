"""A frozen server keeps its connections open and enforces no timeout of its own, so the client must keep the time."""

import time
from typing import Any

import psycopg
from django.db.backends.postgresql import base

from common import sql

# After a connection attempt times out, how long other threads fail at once instead of waiting too.
SECONDS_BETWEEN_ATTEMPTS = 3.0


class DatabaseWrapper(base.DatabaseWrapper):
    query_timeout: float | None = None
    """In seconds. Threads that answer players set it, while migrations, backups and workers may take their time."""

    _next_attempt = 0.0
    """Shared by all threads, and 0 while the server answers."""

    def get_new_connection(self, conn_params: dict[str, Any]) -> Any:
        shared = DatabaseWrapper
        if shared._next_attempt:
            if time.monotonic() < shared._next_attempt:
                raise psycopg.OperationalError("the server is not answering")
            shared._next_attempt = time.monotonic() + SECONDS_BETWEEN_ATTEMPTS
        try:
            connection = super().get_new_connection(conn_params)
        except psycopg.errors.ConnectionTimeout:
            shared._next_attempt = time.monotonic() + SECONDS_BETWEEN_ATTEMPTS
            raise
        shared._next_attempt = 0.0
        if self.query_timeout:
            # Django has no option for the class of its connections.
            connection.__class__, connection.query_timeout = TimedConnection, self.query_timeout
            connection.cursor_factory = PlanningCursor
        return connection


class PlanningCursor(base.CursorMixin, psycopg.Cursor):
    """Has each query planned for its own values. A plan kept from an average board takes seconds on a crowded one."""

    def execute(self, query: Any, params: Any = None, **options: Any) -> Any:
        return super().execute(query, params, prepare=isinstance(query, sql.Frequent), **options)


class TimedConnection(psycopg.Connection):
    query_timeout: float

    def wait(self, gen: Any, interval: float = 0.1, timeout: float | None = None) -> Any:
        try:
            return super().wait(gen, interval, timeout or self.query_timeout)
        except psycopg.OperationalError:
            if self.info.transaction_status != psycopg.pq.TransactionStatus.ACTIVE:
                raise
        self.close()
        raise psycopg.OperationalError(f"the server did not answer within {self.query_timeout} s")
