"""Nothing that a player waits for needs Redis, so after one failure it is left alone for a while."""

import logging
import time
from collections.abc import Callable
from typing import TypeVar

T = TypeVar("T")
log = logging.getLogger(__name__)

SECONDS_LEFT_ALONE = 3.0
_try_again_at = 0.0


def attempt(call: Callable[[], T]) -> T | None:
    """The result of a call that uses Redis, or None if Redis is down."""
    global _try_again_at
    if time.monotonic() < _try_again_at:
        return None
    try:
        return call()
    except Exception as error:  # Kombu, redis-py and the socket each raise their own kinds.
        _try_again_at = time.monotonic() + SECONDS_LEFT_ALONE
        log.warning("Going on without Redis: %s", type(error).__name__)
        return None
