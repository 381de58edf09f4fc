"""Shortening a winning line by leaving moves out.

The line is read as intentions, such as "this card onto that one", which keep their meaning when earlier moves go.
Each in turn is left out, the rest are carried out where they still can be, and the result is kept if it wins sooner.
That straightens detours and needless passes through the stock, and needs no judgement of positions.
"""

from collections.abc import Sequence
from typing import Any

import numpy as np

from games.engine import Move, Position, Variant

from ..bits import as_bool, as_int
from ..clock import cpu_seconds
from ..family import Budget
from ..jit import inlined, kernel
from .board import (
    BOARD,
    CARD_MASK,
    CARD_SHIFT,
    DRAW_MOVE,
    DRAWS_SHIFT,
    FIRST_CELL,
    FIRST_FOUNDATION,
    SIZE_SHIFT,
    SLOTS,
    TARGET_SHIFT,
    WASTE,
    Board,
    Rules,
    decode_line,
    encode,
    encode_move,
    rules_for,
)
from .moves import MOST_MOVES, NO_MOVE, add_moves, can_draw, cards_left, draw, foundation_for, parts_of, play

_INTENTION = np.dtype([(name, np.int64) for name in ("card", "place", "from_waste", "move")])
"""No card means a deal onto the columns. `move` is the move that was made when it was last carried out."""
_ANY_CELL, _ANY_FOUNDATION, _EMPTY_COLUMN = range(SLOTS, SLOTS + 3)
"""Places other than a card. An empty column's index is added, and it is preferred to any other."""


def run(variant: Variant, position: Position, line: Sequence[Move], budget: Budget) -> tuple[Move, ...]:
    """`line` must win. The answer is never longer."""
    words = np.array([encode_move(move) for move in line], np.int64)
    plan, trial = np.zeros((2, len(line)), _INTENTION)
    boards, moves = np.empty(3, BOARD), np.empty(MOST_MOVES, np.int64)
    count, seconds = _thin(
        rules_for(variant), encode(variant, position), words, plan, trial, boards, moves, budget.left
    )
    budget.charge(0, seconds)
    return decode_line(plan["move"][:count].tolist()) if count else tuple(line)


@inlined
def _place_of(board: Board, target: int) -> int:
    if target < FIRST_CELL:
        return board.top[target] if board.top[target] else _EMPTY_COLUMN + target
    return _ANY_CELL if target < FIRST_FOUNDATION else _ANY_FOUNDATION


@inlined
def _read(rules: Rules, board: Board, words: Any, plan: Any) -> int:
    """Play the line, noting its intentions, and return their number."""
    count = 0
    for move in words:
        source, target, card = parts_of(move)
        if move != DRAW_MOVE:
            card = board.top[source]
            for _ in range(1, move >> SIZE_SHIFT & CARD_MASK):
                card = board.under[card]
            if target == FIRST_FOUNDATION:
                move += foundation_for(rules, board, card) - target << TARGET_SHIFT
        if card or rules.deals:
            intention = plan[count]
            intention.card, intention.place, intention.from_waste = card, _place_of(board, target), source == WASTE
            count += 1
        play(rules, board, move | card << CARD_SHIFT)
    return count


@kernel
def _carry_out(rules: Rules, boards: Any, index: int, intention: Any, moves: Any) -> int:
    """Make the move that was meant on `boards[index]`, after the fewest draws that allow it. Return the moves made."""
    boards[2] = boards[index]
    board, move, draws = boards[2], NO_MOVE, 0
    if not intention.card:
        move = DRAW_MOVE * can_draw(rules, board)
    else:
        while intention.from_waste and board.top[WASTE] != intention.card:
            if draws > 2 * rules.cards or not can_draw(rules, board):
                return 0
            draw(rules, board)
            draws += 1
        for found in range(add_moves(rules, board, rules.sources, as_bool(False), moves, as_int(0))):
            _, target, card = parts_of(moves[found])
            place = _place_of(board, target)
            will_do = not move and min(place, intention.place) >= _EMPTY_COLUMN
            if card == intention.card and (place == intention.place or will_do):
                move = moves[found]
    if not move:
        return 0
    play(rules, board, move)
    boards[index], intention.move = board, move | draws << DRAWS_SHIFT
    return draws + 1


@kernel
def _thin(
    rules: Rules, root: Board, words: Any, plan: Any, trial: Any, boards: Any, moves: Any, budget: float
) -> tuple[int, float]:
    """Return how many of `plan`'s moves make a shorter win, or 0 if none was found."""
    began = cpu_seconds()
    kept, tried = as_int(0), as_int(1)
    boards[kept] = root
    count, shortest = _read(rules, boards[kept], words, plan), len(words)
    passed_at = shortest + 1
    while shortest < passed_at:
        passed_at, boards[kept] = shortest, root
        left_out = length = 0
        while left_out < count and cpu_seconds() - began < budget:
            boards[tried] = boards[kept]
            trial_count, trial_length = left_out, length
            for index in range(left_out + 1, count):
                trial[trial_count] = plan[index]
                took = _carry_out(rules, boards, tried, trial[trial_count], moves)
                trial_count, trial_length = trial_count + (took > 0), trial_length + took
            if trial_length < shortest and not cards_left(rules, boards[tried]):
                for index in range(left_out, trial_count):
                    plan[index] = trial[index]
                count, shortest = trial_count, trial_length
            else:
                length += _carry_out(rules, boards, kept, plan[left_out], moves)
                left_out += 1
    return count * (shortest < len(words)), cpu_seconds() - began
