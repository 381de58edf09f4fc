"""The complete search: depth first, with a hash table of the states met, and able to pause."""

from ..bits import as_int, scramble
from ..card_sets import FIRST_FLOOR, Words
from ..clock import POLL_NODES, cpu_seconds
from ..hash_table import HashTable, is_full, raise_to, value_of, visit
from ..jit import inlined, kernel
from .board import State, Steps, play, send_up_safe_cards, set_up
from .digging import can_dig_out
from .moves import OVERFLOW, STEP_MASK, list_moves
from .ordering import order
from .rules import CARDS

LOST, PAUSED, STOPPED = -1, -2, -3
"""What a search returns in place of the length of a win. STOPPED is for want of time or memory."""

# A frame is a state and then these. The stack's first word is where its last frame starts.
_FIRST_MOVE, _END_MOVE, _PLAYED, FRAME_WORDS = range(5, 9)
_MOST_STEPS_A_MOVE = 2 * FIRST_FLOOR
"""Each card may be brought once and go up once."""


@kernel
def find_win(
    rules: Words,
    encoded: bytes,
    deal: Words,
    stack: Words,
    moves: Words,
    steps: Steps,
    trail: Words,
    visited: HashTable,
    digs: HashTable,
    in_turn: int,
    prune: bool,
    dig: bool,
    bias_seed: int,
    resume: bool,
    allowance: int,
    budget: float,
) -> tuple[int, int, float]:
    """Search for about `allowance` nodes. Returns the outcome, the nodes searched and the seconds taken.

    Only the stock's first `in_turn` cards have to be drawn in turn. Searches that differ in that may share `visited`.
    A win is left in `steps`.
    """
    began = cpu_seconds()
    start = state = set_up(rules, encoded, in_turn, deal)
    played = nodes = poll = as_int(0)
    top = stack[0] if resume else 1 - FRAME_WORDS
    outcome = LOST
    while True:
        if resume:
            resume = False
        else:
            if prune:
                state, played = send_up_safe_cards(rules, deal, state, steps, played)
            if state[3] == rules[CARDS]:
                outcome = played
                break
            nodes += 1
            is_open, state = _unsearched(visited, state, in_turn, prune)
            if is_open and dig:
                is_open, dug = can_dig_out(rules, deal, start, state, trail, digs)
                nodes += dug
            if is_open:
                first = stack[top + _END_MOVE] if top > 0 else as_int(0)
                end = list_moves(rules, deal, state, prune, moves, first)
                top += FRAME_WORDS
                if end == OVERFLOW or top + FRAME_WORDS > len(stack) or played + _MOST_STEPS_A_MOVE > len(steps):
                    outcome = STOPPED
                    break
                order(rules, deal, state, moves, first, end, bias_seed)
                stack[top], stack[top + 1], stack[top + 2], stack[top + 3], stack[top + 4] = state
                stack[top + _FIRST_MOVE], stack[top + _END_MOVE], stack[top + _PLAYED] = first, end, played

        while top > 0 and stack[top + _FIRST_MOVE] == stack[top + _END_MOVE]:
            top -= FRAME_WORDS
        if top < 0:
            break
        if nodes >= allowance:
            outcome = PAUSED
            break
        if nodes >= poll + POLL_NODES:
            poll = nodes
            if cpu_seconds() - began >= budget or is_full(visited):
                outcome = STOPPED
                break
        stack[top + _END_MOVE] -= 2
        move = stack[top + _END_MOVE]
        state = stack[top], stack[top + 1], stack[top + 2], stack[top + 3], stack[top + 4]
        state, played = play(rules, deal, state, moves[move] & STEP_MASK, moves[move + 1], steps, stack[top + _PLAYED])
    stack[0] = top
    return outcome, nodes, cpu_seconds() - began


@inlined
def _unsearched(visited: HashTable, state: State, in_turn: int, prune: bool) -> tuple[bool, State]:
    """Record the state. Returns whether any of it is new, and the state with only its new `reach`.

    What follows the taking of a stock card does not depend on how it was reached. So when the same cards lie the same
    way again, only lines whose first stock card was out of reach before are new.
    """
    unmoved, face_up, stock, up, reach = state
    key = scramble(unmoved | stock | in_turn << FIRST_FLOOR) + up
    if not prune:
        return visit(visited, scramble(key) + reach), state
    searched = max(value_of(visited, key), 0)
    return raise_to(visited, key, searched | reach), (unmoved, face_up, stock, up, reach & ~searched)
