"""Which move to try first. These are heuristics: they decide how soon a win is found, never whether.

The weights were fitted to Yukon deals that are slow to win.
"""

from ..bits import count, lowest
from ..card_sets import FIRST_FLOOR, FLOORS, Words
from ..jit import inlined
from .board import BASE, DEAL, HIDDEN, PILE, TO_FOUNDATION, UP, next_up
from .rules import LANDS, TAKES

DEALING = -50
GOING_UP = 220
HOPPING = -170
FILLING_A_GAP = 80
TAKING_A_HIDDEN_CARDS_PLACE = -100
TURNING_A_CARD = 165
EMPTYING_A_COLUMN = 110
UNLOADING_HIDDEN_CARDS = 45
PER_HIDDEN_CARD = 8
BARING_A_PLACE = 30
BARING_THE_NEXT_CARD_UP = 80
NOISE = 400
"""After the first attempt, randomness adds up to this much."""
IN_THE_PLAN = 1000


@inlined
def plan_bonus(board: Words, move: int, lifts: int, rises: int) -> int:
    """For a move that a win of the counting game begins with, or that uncovers a card which that win sends up."""
    card, target = move >> 6, move & 63
    planned = rises >> card & 1 if target == TO_FOUNDATION else lifts >> card & 1 or board[BASE + card] & rises != 0
    return IN_THE_PLAN * planned


@inlined
def priority(rules: Words, board: Words, move: int) -> int:
    if move == DEAL:
        return DEALING
    card, target = move >> 6, move & 63
    base, hidden = board[BASE + card], board[HIDDEN]
    value = GOING_UP if target == TO_FOUNDATION else FILLING_A_GAP if target >= FIRST_FLOOR else 0
    if base & next_up(rules, board[UP]):
        value += BARING_THE_NEXT_CARD_UP
    if base & rules[LANDS + card] & ~hidden:
        return value if target == TO_FOUNDATION else value + HOPPING

    if base & hidden:
        value += TURNING_A_CARD
    elif base & FLOORS:
        value += EMPTYING_A_COLUMN
    if board[PILE + card] & hidden:
        value += UNLOADING_HIDDEN_CARDS + PER_HIDDEN_CARD * count(board[PILE + card] & hidden)
    if rules[TAKES + lowest(base)] & ~hidden & ~board[UP]:
        value += BARING_A_PLACE
    return value + TAKING_A_HIDDEN_CARDS_PLACE * count(rules[TAKES + target] & hidden)
