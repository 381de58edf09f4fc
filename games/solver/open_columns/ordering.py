"""Which move to try first. These are heuristics: they decide how soon a win is found, never whether."""

from ..jit import inlined
from .bits import count
from .board import BASE, DEAL, HIDDEN, PILE, UP
from .rules import FLOORS, LANDS, Words

DEALING = -50
GOING_UP = 150
TURNING = 100
PER_CARD_UNDER = 10
EMPTYING = 100
UNBUILDING = -100
NOISE = 200


@inlined
def priority(rules: Words, board: Words, move: int) -> int:
    if move == DEAL:
        return DEALING
    card = move >> 6
    base = board[BASE + card]
    value = GOING_UP if move & 63 == UP else 0
    if base & board[HIDDEN]:
        value += TURNING + PER_CARD_UNDER * count(board[PILE + card])
    elif base & rules[LANDS + card]:
        value += UNBUILDING
    elif base & FLOORS:
        value += EMPTYING
    return value
