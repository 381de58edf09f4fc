"""A beam search for short wins. It leaves out most positions, so it can never prove a loss.

Each layer keeps the `width` best positions that are one move on from the last layer. Where the stock is dealt over all
the columns, positions before and after a deal cannot be compared, so the search goes in stages: it plays on until
nothing improves, takes the best positions from the whole stage, fills their empty columns and deals.
"""

from time import thread_time
from typing import Any

import numpy as np

from games.engine import Position, Variant
from games.engine.variants import Stock

from ..answers import Solution
from ..bits import as_bool, as_int
from ..clock import POLL_NODES, cpu_seconds
from ..family import Budget
from ..hash_table import BorrowedHashTable, HashTable, memory_bytes, raise_to, reset
from ..jit import inlined, kernel
from .board import (
    BOARD,
    CARRIED,
    DRAW_MOVE,
    DRAWS_SHIFT,
    FIRST_CELL,
    MOST_COLUMNS,
    STOCK,
    Board,
    Rules,
    decode_line,
    encode,
    rules_for,
)
from .evaluation import evaluate, expand
from .frontier import ENTRY, STEP, clear, path_to, per_thread, pop, push
from .moves import can_draw, cards_left, parts_of, play, safe_move
from .weights import Weights, as_record

LONGEST = 1000
"""No line is followed past this many moves."""

_PLAY, _PLAY_BEFORE_DEAL, _DEAL = range(3)
_PATIENCE = {_PLAY: 30, _PLAY_BEFORE_DEAL: 8, _DEAL: 10}
"""A stage ends after this many layers with no position that costs less than any before."""
_ENTRIES_EACH, _STEPS_EACH = 32, 400
_BYTES_EACH = 2 * BOARD.itemsize + _ENTRIES_EACH * ENTRY.itemsize + _STEPS_EACH * STEP.itemsize

_COUNTS = [(name, np.int64) for name in ("mode", "patience", "fewest_left", "steps", "winner", "length")]
_STAGE = np.dtype([*_COUNTS, ("next_deal", np.uint8, MOST_COLUMNS)])


def widest() -> int:
    """The width at which the beam takes half of the memory bound, which leaves half for its hash table."""
    return max(memory_bytes() // 2 // _BYTES_EACH, 1)


def deals_in_stages(variant: Variant) -> bool:
    return variant.stock is Stock.COLUMNS and variant.draw >= len(variant.columns)


def run(variant: Variant, position: Position, budget: Budget, weights: Weights, *, width: int) -> Solution:
    """The shortest win that a beam of this width finds."""
    began = thread_time()
    trail = np.empty(width * _STEPS_EACH + LONGEST * min(width, 64), STEP)
    trail[0] = 0
    stage = np.zeros(1, _STAGE)[0]
    stage["steps"], stage["length"] = 1, LONGEST
    space = np.empty((2, width), BOARD), np.empty((2, width), np.int32), np.empty(width * _ENTRIES_EACH + 256, ENTRY)
    fixed = rules_for(variant), as_record(weights), encode(variant, position), stage, trail, *space, *per_thread.scratch

    stages = []
    if deals_in_stages(variant):
        for stock in range(len(position.stock), 0, -variant.draw):
            # With too few cards to fill the columns, the stock could never be dealt.
            fewest_left = stock + len(variant.columns) * variant.draw_needs_full_columns
            stages += [(_PLAY_BEFORE_DEAL, fewest_left), (_DEAL, 0)]
    starts, seconds = np.zeros(1, np.int64), 0.0
    with BorrowedHashTable() as visited:
        for mode, fewest_left in (*stages, (_PLAY, 0)):
            stage["mode"], stage["patience"], stage["fewest_left"] = mode, _PATIENCE[mode], fewest_left
            first = stage["steps"]
            # The kernel keeps its own time, which leaves out compiling it.
            seconds += thread_time() - began
            seconds += _run_stage(starts, budget.left - seconds, visited, *fixed)
            began = thread_time()
            if mode == _PLAY or seconds >= budget.left:
                break
            reached = np.arange(first, stage["steps"])
            pool = reached[trail["move"][reached] == DRAW_MOVE] if mode == _DEAL else np.concatenate((starts, reached))
            starts = _best(pool, trail, width)

    step, words = stage["winner"], []
    while step:
        step, word, *_ = trail.item(step)
        words.append(word)
    budget.charge(int(stage["steps"]), seconds + thread_time() - began)
    return budget.won(decode_line(reversed(words))) if words else budget.not_won()


def _best(steps: Any, trail: Any, width: int) -> Any:
    """The steps with the lowest scores, best first, and the earlier of equals."""
    order = trail["score"][steps].astype(np.int64) << 32 | steps
    if len(order) > width:
        order = np.partition(order, width)[:width]
    return np.sort(order) & 0xFFFFFFFF


@inlined
def _leads_to_deal(rules: Rules, board: Board, move: int) -> bool:
    if can_draw(rules, board):
        return move == DRAW_MOVE
    source, target, card = parts_of(move)
    return target < FIRST_CELL and not board.top[target] and (source >= FIRST_CELL or board.under[card] != 0)


@inlined
def _receives(rules: Rules, stage: Any, column: int, top: int) -> int:
    """1 if the next deal's card for this column would continue a run on `top`, which saves the move to join them."""
    return as_int(rules.fit[top, stage.next_deal[column]] == CARRIED)


@inlined
def _receiving_change(rules: Rules, stage: Any, board: Board, move: int) -> int:
    """How many more columns receive their card of the next deal after this move."""
    source, target, card = parts_of(move)
    top, change = as_int(board.top[source]), 0
    if source < FIRST_CELL:
        change += _receives(rules, stage, source, as_int(board.under[card])) - _receives(rules, stage, source, top)
    if target < FIRST_CELL:
        change += _receives(rules, stage, target, top) - _receives(rules, stage, target, as_int(board.top[target]))
    return change


@kernel
def _run_stage(
    starts: Any,
    budget: float,
    visited: HashTable,
    rules: Rules,
    weights: Any,
    root: Board,
    stage: Any,
    trail: Any,
    boards: Any,
    steps: Any,
    entries: Any,
    queue: Any,
    evaluations: Any,
    spares: Any,
    children: Any,
) -> float:
    """Run one stage from these steps of the trail, adding to the trail each position that a layer keeps.

    Returns the seconds taken.
    """
    began = cpu_seconds()
    reset(visited)
    size, side, width = len(starts), 0, boards.shape[1]
    for index in range(size):
        boards[side, index], steps[side, index] = root, starts[index]
        for back in range(path_to(trail, starts[index], children.moves) - 1, -1, -1):
            play(rules, boards[side, index], as_int(trail[children.moves[back]].move))

    looks_ahead = size > 0 and stage.mode != _PLAY and weights.receives != 0
    if looks_ahead:
        card = boards[side, 0].top[STOCK]
        for column in range(rules.columns):
            stage.next_deal[column], card = card, boards[side, 0].under[card]

    least_cost, idle_layers = 1 << 30, 0
    while size and idle_layers < stage.patience and stage.steps + 4 * width <= len(trail):
        clear(queue)
        idle_layers += 1
        for index in range(size):
            if index % POLL_NODES == POLL_NODES - 1 and cpu_seconds() - began >= budget:
                break
            board, length = boards[side, index], trail[steps[side, index]].length + 1
            evaluate(rules, weights, board, evaluations[0])
            if evaluations[0].cost < least_cost:
                least_cost, idle_layers = evaluations[0].cost, 0
            count = expand(
                rules, weights, board, evaluations, spares, children, as_bool(True), stage.mode != _PLAY_BEFORE_DEAL
            )
            forced, receiving = safe_move(rules, board), 0
            for column in range(rules.columns * looks_ahead):
                receiving += _receives(rules, stage, column, as_int(board.top[column]))
            for child in range(min(count, len(entries) - queue.used)):
                move = children.moves[child]
                if (forced and move != forced) or (stage.mode == _DEAL and not _leads_to_deal(rules, board, move)):
                    continue
                score = (length + (move >> DRAWS_SHIFT)) * weights.move + children.costs[child]
                if looks_ahead and move != DRAW_MOVE:
                    score += weights.receives * (receiving + _receiving_change(rules, stage, board, move))
                push(queue, entries, score, index, move, children.keys[child])
        if cpu_seconds() - began >= budget:
            break

        size = 0
        while size < width and stage.steps < len(trail):
            found = pop(queue, entries)
            if not found:
                break
            entry = entries[found]
            parent, move = steps[side, entry.parent], as_int(entry.move)
            length = trail[parent].length + 1 + (move >> DRAWS_SHIFT)
            if length >= stage.length or not raise_to(visited, entry.key, LONGEST - length):
                continue
            boards[1 - side, size] = boards[side, entry.parent]
            play(rules, boards[1 - side, size], move)
            left = cards_left(rules, boards[1 - side, size])
            if left < stage.fewest_left or (not rules.runs_leave and length + left >= stage.length):
                continue
            step = trail[stage.steps]
            step.parent, step.move, step.length, step.score = parent, move, length, queue.lowest
            if not left:
                stage.winner, stage.length = stage.steps, length
            elif not (stage.mode == _DEAL and move == DRAW_MOVE):
                steps[1 - side, size] = stage.steps
                size += 1
            stage.steps += 1
        side = 1 - side
    return cpu_seconds() - began
