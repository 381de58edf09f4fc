"""The moves worth trying. A position's untried moves are kept at the end of its row."""

from ..bits import lowest
from ..card_sets import FIRST_FLOOR, FLOORS, Words
from ..jit import inlined, kernel
from .board import BOARD_WORDS, DEAL, EXPOSED, HIDDEN, PILE, STOCK, TO_FOUNDATION, UP, playable
from .rules import DRAW_NEEDS_FULL_COLUMNS, TAKES

MOVES_LEFT, PLAYED, MOVES = range(BOARD_WORDS, BOARD_WORDS + 3)
MOVE_BITS = 12
"""A listed move has its priority in the bits above these."""

# A search ends with the length of its line, or one of these.
LOST, UNDECIDED = -1, -2

# A step of a finished line is (source column << 6 | target column or TO_FOUNDATION) << 6 | cards moved, or DEALT.
DEALT = 0


@inlined
def safe_card(rules: Words, board: Words) -> int:
    """A card that can go up without lengthening or losing any win, as a set of at most one.

    Once the stock is out and every card that it takes is up, nothing can ever lie on it. So any line plays as well
    without it, skipping the moves of that card alone.
    """
    cards = 0 if board[STOCK] else playable(rules, board)
    while cards and rules[TAKES + lowest(cards)] & ~board[UP]:
        cards &= cards - 1
    return cards & -cards


@kernel
def list_moves(rules: Words, board: Words, prune: bool) -> None:
    safe = safe_card(rules, board) if prune else 0
    cards = safe or playable(rules, board)
    end = MOVES
    while cards:
        board[end] = lowest(cards) << 6 | TO_FOUNDATION
        cards &= cards - 1
        end += 1
    if board[STOCK] and not (rules[DRAW_NEEDS_FULL_COLUMNS] and board[EXPOSED] & FLOORS):
        board[end] = DEAL
        end += 1
    face_up = ~(board[HIDDEN] | board[UP] | board[STOCK])
    supports = 0 if safe else board[EXPOSED]
    while supports:
        support = lowest(supports)
        supports &= supports - 1
        cards = rules[TAKES + support] & face_up & ~board[PILE + support]
        while cards:
            board[end] = lowest(cards) << 6 | support
            cards &= cards - 1
            end += 1
    board[MOVES_LEFT] = end - MOVES


@inlined
def next_move(board: Words) -> int:
    """Take the listed move of highest priority."""
    board[MOVES_LEFT] -= 1
    end = MOVES + board[MOVES_LEFT]
    best = board[end]
    for index in range(MOVES, end):
        if board[index] > best:
            best, board[index] = board[index], best
    board[PLAYED] = best & (1 << MOVE_BITS) - 1
    return board[PLAYED]


@kernel
def write_line(rows: Words, length: int, line: Words) -> None:
    """The steps played from the first `length` rows."""
    for depth in range(length):
        board = rows[depth]
        card, target = board[PLAYED] >> 6, board[PLAYED] & 63
        line[depth] = DEALT
        if board[PLAYED] != DEAL:
            size = 0
            for rider in range(FIRST_FLOOR):
                size += board[PILE + rider] >> card & ~board[UP] >> rider & 1
            if target != TO_FOUNDATION:
                target = lowest(board[PILE + target] >> FIRST_FLOOR)
            line[depth] = (lowest(board[PILE + card] >> FIRST_FLOOR) << 6 | target) << 6 | size
