"""The threads on which requests and sockets use the database. Each keeps one connection to it."""

import asyncio
from collections.abc import Awaitable, Callable
from concurrent.futures import ThreadPoolExecutor
from typing import Any

from django.conf import settings
from django.db import connections

from common.problems import DATABASE_DOWN

SECONDS_FOR_A_QUERY = 5.0


def _limit_queries() -> None:
    connection: Any = connections["default"]
    connection.query_timeout = SECONDS_FOR_A_QUERY


http_threads = ThreadPoolExecutor(settings.HTTP_THREADS, "http", _limit_queries)
socket_threads = ThreadPoolExecutor(settings.SOCKET_THREADS, "sockets", _limit_queries)


def in_thread[**P, T](function: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> Awaitable[T]:
    """Run a socket's database code. It must be safe to repeat, because it runs again if its connection had broken."""

    def run() -> T:
        connection = connections["default"]
        try:
            return function(*args, **kwargs)
        except DATABASE_DOWN:
            was_open = connection.connection is not None
            connection.close()
            if not was_open:
                raise
            return function(*args, **kwargs)

    return asyncio.get_running_loop().run_in_executor(socket_threads, run)
