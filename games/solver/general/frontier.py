"""What the beam and the best-first search share: a queue of moves not yet made, a trail of those made, and scratch."""

import threading
from typing import Any

import numpy as np

from ..jit import inlined
from .board import BOARD
from .evaluation import CHILDREN, EVALUATION

SCORES = 1 << 15
"""Scores are small whole numbers, so the queue is a list for each. Those out of range count as the nearest."""
_ZERO_SCORE = 1 << 10

QUEUE = np.dtype([("lowest", np.int64), ("highest", np.int64), ("used", np.int64), ("first", np.int32, SCORES)])
ENTRY = np.dtype([("key", np.int64), ("next", np.int32), ("parent", np.int32), ("move", np.uint32)], align=True)
STEP = np.dtype([("parent", np.int32), ("move", np.uint32), ("length", np.int32), ("score", np.int32)])
"""A position that was reached: from which step and by what move. Step 0 is the start."""


class _PerThread(threading.local):
    """A search's working space, of a size that does not depend on how far it goes."""

    def __init__(self) -> None:
        self.queue, self.children = np.zeros(1, QUEUE)[0], np.zeros(1, CHILDREN)[0]
        self.evaluations, self.spares = np.zeros(2, EVALUATION), np.zeros(2, BOARD)
        self.scratch = self.queue, self.evaluations, self.spares, self.children


per_thread = _PerThread()
"""Kept between searches, because making it anew would take longer than solving most FreeCell deals."""


@inlined
def clear(queue: Any) -> None:
    for score in range(queue.lowest, queue.highest + 1):
        queue.first[score] = 0
    # Entry 0 ends a list.
    queue.lowest, queue.highest, queue.used = SCORES, 0, 1


@inlined
def push(queue: Any, entries: Any, score: int, parent: int, move: int, key: int) -> None:
    """The caller sees that `queue.used` stays within `entries`."""
    score = min(max(score + _ZERO_SCORE, 0), SCORES - 1)
    entry = entries[queue.used]
    entry.key, entry.next, entry.parent, entry.move = key, queue.first[score], parent, move
    queue.first[score] = queue.used
    queue.used += 1
    queue.lowest, queue.highest = min(queue.lowest, score), max(queue.highest, score)


@inlined
def pop(queue: Any, entries: Any) -> int:
    """The index of the newest entry with the lowest score, or 0. Its score stays in `queue.lowest`."""
    for score in range(queue.lowest, queue.highest + 1):
        index = queue.first[score]
        if index:
            queue.first[score], queue.lowest = entries[index].next, score
            return index
    return 0


@inlined
def path_to(trail: Any, step: int, path: Any) -> int:
    """Write the steps that lead to this one into `path`, last first, and return their number."""
    count = 0
    while step:
        path[count] = step
        step, count = trail[step].parent, count + 1
    return count
