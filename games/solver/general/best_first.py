"""The exact search: always go on from the most promising position, until one wins or none is left.

Every move from every position that it reaches is queued, and a position is skipped only if its key was met before, so
an empty queue proves a loss. What pruning leaves out is argued at `add_moves`, `safe_move` and `expand`.
"""

from typing import Any

import numpy as np

from games.engine import Position, Variant

from ..answers import Solution
from ..bits import as_bool, as_int
from ..clock import POLL_NODES, cpu_seconds
from ..family import Budget
from ..hash_table import BorrowedHashTable, HashTable, is_full, memory_bytes, reset, visit
from ..jit import inlined, kernel
from .board import BOARD, DRAWS_SHIFT, Board, Rules, decode_line, encode, rules_for
from .evaluation import evaluate, expand
from .frontier import ENTRY, STEP, clear, path_to, per_thread, pop, push
from .moves import cards_left, play, remove_runs, safe_move
from .weights import Weights, as_record

_ENTRIES_EACH = 12
_BYTES_EACH = BOARD.itemsize + STEP.itemsize + 12 + _ENTRIES_EACH * ENTRY.itemsize
_WON, _LOST, _STOPPED = range(3)


def most_nodes() -> int:
    """As many as fit in three quarters of the memory bound, which leaves the rest for the hash table."""
    return memory_bytes() * 3 // 4 // _BYTES_EACH


def run(variant: Variant, position: Position, budget: Budget, weights: Weights, *, nodes: int, prune: bool) -> Solution:
    """Search until `nodes` positions have been expanded, or their moves have filled the queue."""
    boards, trail = np.empty(nodes + 1, BOARD), np.empty(nodes + 1, STEP)
    entries, path = np.empty(nodes * _ENTRIES_EACH + 256, ENTRY), np.empty(nodes + 1, np.int32)
    line = np.empty(nodes + 1 + len(variant.pack.cards), np.int64)
    start = rules_for(variant), as_record(weights), encode(variant, position), prune
    memory = boards, trail, entries, path, line, *per_thread.scratch
    with BorrowedHashTable() as visited:
        result, length, expanded, seconds = _search(*start, budget.left, visited, *memory)
    budget.charge(expanded, seconds)
    return budget.won(decode_line(line[:length].tolist())) if result == _WON else budget.not_won(proven=result == _LOST)


@inlined
def _advance(rules: Rules, board: Board, move: int, prune: bool, line: Any, length: int) -> int:
    """Make a move, if given one, and the safe moves after it. They go on the line, whose new length is returned."""
    while True:
        if move:
            play(rules, board, move)
            line[length] = move
            length += 1
        move = safe_move(rules, board) if prune else 0
        if not move:
            return length


@kernel
def _search(
    rules: Rules,
    weights: Any,
    root: Board,
    prune: bool,
    budget: float,
    visited: HashTable,
    boards: Any,
    trail: Any,
    entries: Any,
    path: Any,
    line: Any,
    queue: Any,
    evaluations: Any,
    spares: Any,
    children: Any,
) -> tuple[int, int, int, float]:
    began = cpu_seconds()
    reset(visited)
    clear(queue)
    boards[0], boards[1], trail[0].length = root, root, 0
    if rules.runs_leave:
        # A run that was laid out complete leaves after any move, even a pointless one that pruning would skip.
        remove_runs(rules, boards[1])
        prune &= cards_left(rules, boards[1]) == cards_left(rules, root)
    zero = length = steps = as_int(0)
    push(queue, entries, zero, zero, zero, zero)
    result, popped = _STOPPED, 0
    while steps + 1 < len(boards) and not is_full(visited):
        popped += 1
        if popped % POLL_NODES == 0 and cpu_seconds() - began >= budget:
            break
        found = pop(queue, entries)
        if not found:
            result = _LOST
            break
        parent, move = entries[found].parent, as_int(entries[found].move)
        boards[steps + 1] = boards[parent]
        board, step = boards[steps + 1], trail[steps + 1]
        _advance(rules, board, move, prune, line, zero)
        evaluate(rules, weights, board, evaluations[0])
        if not visit(visited, evaluations[0].key):
            continue
        steps += 1
        step.parent, step.move, step.length = parent, move, trail[parent].length + 1 + (move >> DRAWS_SHIFT)
        if not cards_left(rules, board):
            result = _WON
            break
        count = expand(rules, weights, board, evaluations, spares, children, prune, as_bool(True))
        if queue.used + count > len(entries):
            break
        for child in range(count):
            move = children.moves[child]
            score = (step.length + (move >> DRAWS_SHIFT)) * weights.move + children.costs[child]
            push(queue, entries, score, steps, move, children.keys[child])

    if result == _WON:
        for back in range(path_to(trail, steps, path) - 1, -1, -1):
            length = _advance(rules, boards[0], as_int(trail[path[back]].move), prune, line, length)
    return result, length, steps, cpu_seconds() - began
