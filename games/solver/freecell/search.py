"""The best-first search, once for each attempt until one wins."""

from typing import Any

from ..bits import as_int
from ..clock import POLL_NODES, cpu_seconds
from ..general.frontier import clear, path_to, pop, push
from ..hash_table import HashTable, reset, visit
from ..jit import kernel
from .attempts import MOST_NODES
from .moves import MOST_CHILDREN, advance, expand
from .position import PACK, key_of, name_cells, set_up

_FIRST_COST = 16_000
"""Only changes of cost are worked out, so the start is put in the middle of the queue's range."""


@kernel
def find_win(
    encoded: bytes,
    columns: int,
    cells: int,
    attempts: Any,
    budget: float,
    visited: HashTable,
    line: Any,
    nodes: Any,
    anchors: Any,
    entries: Any,
    path: Any,
    queue: Any,
) -> tuple[int, int, float]:
    """The length of the winning line or -1, the positions expanded, and the time taken."""
    began = cpu_seconds()
    held = set_up(encoded, columns, nodes[0], anchors)
    zero = total = as_int(0)
    for attempt in attempts:
        reset(visited)
        clear(queue)
        push(queue, entries, as_int(_FIRST_COST), zero, zero, as_int(_FIRST_COST))
        steps = zero
        while steps < min(attempt.nodes, MOST_NODES) and queue.used + MOST_CHILDREN <= len(entries):
            found = pop(queue, entries)
            if not found:
                # Every attempt has the same moves, so no other can win.
                return -1, total + steps, cpu_seconds() - began
            entry = entries[found]
            nodes[steps + 1] = nodes[entry.parent]
            node = nodes[steps + 1]
            node.parent, node.move, node.cost = entry.parent, entry.move, entry.key
            advance(attempt, node, anchors, as_int(entry.move), line, zero)
            if not visit(visited, key_of(node)):
                continue
            steps += 1
            if (total + steps) % POLL_NODES == 0 and cpu_seconds() - began >= budget:
                return -1, total + steps, cpu_seconds() - began
            if node.up == PACK:
                length = zero
                for back in range(path_to(nodes, steps, path) - 1, -1, -1):
                    length = advance(attempt, nodes[0], anchors, as_int(nodes[path[back]].move), line, length)
                name_cells(line, length, held)
                return length, total + steps, cpu_seconds() - began
            expand(attempt, nodes, steps, anchors, columns, cells, queue, entries)
        total += steps
    return -1, total, cpu_seconds() - began
