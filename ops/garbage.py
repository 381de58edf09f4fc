"""Keeps Python's garbage collector from holding up moves.

A collection stops every thread. With a thousand sockets open, one of all objects takes a fifth of a second and frees
almost nothing, and Python would start one just when many sockets open, as at the start of a tournament's round.
"""

import gc
import time

# Young objects are collected often, so that each pause is short.
NEW_OBJECTS, YOUNGEST_COLLECTIONS = 700, 1
# These count collections of young objects since the last of all objects.
WORTH_COLLECTING, OVERDUE = 100, 2000
QUIET_SHARE_OF_A_CORE = 0.02


class QuietCollector:
    """Collects all objects when the event loop is idle. If it never is, Python does so once that is `OVERDUE`."""

    def __init__(self) -> None:
        # Nothing loaded so far is ever freed, so no collection needs to look at it.
        gc.freeze()
        gc.set_threshold(NEW_OBJECTS, YOUNGEST_COLLECTIONS, OVERDUE)
        self.looked_at, self.worked = time.monotonic(), time.thread_time()

    async def look(self) -> None:
        """To be called on the event loop, about once a second."""
        share = (time.thread_time() - self.worked) / (time.monotonic() - self.looked_at)
        if share < QUIET_SHARE_OF_A_CORE and gc.get_count()[2] >= WORTH_COLLECTING:
            gc.collect()
        self.looked_at, self.worked = time.monotonic(), time.thread_time()
