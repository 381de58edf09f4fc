"""The complete search: depth first, with a table of the states met, and able to pause."""

from ..budget import POLL_NODES, cpu_seconds
from ..jit import inlined, kernel
from ..open_columns.bits import plain, scramble
from ..open_columns.rules import Words
from ..table import ABSENT, Table, is_full, raise_to, reset, value_of, visit
from .board import State, Steps, play, set_up, tidy
from .digging import can_dig_out
from .moves import OVERFLOW, STEP_MASK, W, list_moves, order
from .rules import CARDS

LOST, PAUSED, STOPPED = -1, -2, -3
"""What a search returns in place of the length of a win. STOPPED is for want of time or memory."""

# A frame is a state and then these. The stack's first word is where its last frame starts.
_FIRST_MOVE, _END_MOVE, _PLAYED, FRAME_WORDS = range(5, 9)
_MOST_STEPS_A_MOVE = 128


@kernel
def find_win(
    rules: Words,
    layout: bytes,
    deal: Words,
    stack: Words,
    moves: Words,
    steps: Steps,
    trail: Words,
    table: Table,
    digs: Table,
    draw: int,
    prune: bool,
    dig: bool,
    chance: int,
    resume: bool,
    allowance: int,
    budget: float,
) -> tuple[int, int, float]:
    """Search for about `allowance` nodes. Returns the outcome, the nodes searched and the seconds taken."""
    began = cpu_seconds()
    start = state = set_up(rules, layout, deal)
    played = nodes = poll = plain(0)
    top = stack[0] if resume else 1 - FRAME_WORDS
    if not resume:
        reset(table)
    outcome = LOST
    while True:
        if resume:
            resume = False
        else:
            if prune:
                state, played = tidy(rules, deal, state, draw, steps, played)
            if state[3] == rules[CARDS]:
                outcome = played
                break
            nodes += 1
            is_open, state = _unsearched(table, state, draw, prune)
            if is_open and dig:
                if draw == 1 or deal[W + 17]:
                    is_open, dug = can_dig_out(rules, deal, state[0], state[1], state[2], state[3], trail, digs)
                else:
                    is_open, dug = can_dig_out(rules, deal, state[0], state[1], start[2], state[3], trail, digs)
                nodes += dug
            if is_open:
                first = stack[top + _END_MOVE] if top > 0 else plain(0)
                end = list_moves(rules, deal, state, draw, prune, moves, first)
                top += FRAME_WORDS
                if end == OVERFLOW or top + FRAME_WORDS > len(stack) or played + _MOST_STEPS_A_MOVE > len(steps):
                    outcome = STOPPED
                    break
                order(rules, deal, state, moves, first, end, chance and scramble(chance + nodes))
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
            if cpu_seconds() - began >= budget or is_full(table):
                outcome = STOPPED
                break
        stack[top + _END_MOVE] -= 2
        move = stack[top + _END_MOVE]
        state = stack[top], stack[top + 1], stack[top + 2], stack[top + 3], stack[top + 4]
        state, played = play(
            rules, deal, state, moves[move] & STEP_MASK, moves[move + 1], draw, steps, stack[top + _PLAYED]
        )
    stack[0] = top
    return outcome, nodes, cpu_seconds() - began


@inlined
def _unsearched(table: Table, state: State, draw: int, prune: bool) -> tuple[bool, State]:
    """Record the state. Returns whether any of it is new, and that part.

    What follows the taking of a stock card does not depend on how it was reached. So when the same cards lie the same
    way again, only lines whose first stock card was out of reach before are new.
    """
    pinned, face, stock, up, reach = state
    key = scramble(pinned | stock) + up
    if draw == 1 or not prune:
        return visit(table, key if draw == 1 else scramble(key) + reach), state
    searched = value_of(table, key)
    searched = 0 if searched == ABSENT else searched
    return raise_to(table, key, searched | reach), (pinned, face, stock, up, reach & ~searched)
