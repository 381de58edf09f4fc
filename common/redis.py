"""Play goes on without Redis. After a failure it is not tried for a few seconds, so callers do not each wait for it."""

import logging
import time
from collections.abc import Callable

log = logging.getLogger(__name__)

SECONDS_BEFORE_RETRY = 3.0
_try_again_at = 0.0


def attempt[T](call: Callable[[], T]) -> T | None:
    """The result of a call that uses Redis, or None if Redis is down."""
    global _try_again_at
    if time.monotonic() < _try_again_at:
        return None
    try:
        return call()
    except Exception as error:  # Kombu, redis-py and the socket each raise their own kinds.
        _try_again_at = time.monotonic() + SECONDS_BEFORE_RETRY
        log.warning("Going on without Redis: %s", type(error).__name__)
        return None
