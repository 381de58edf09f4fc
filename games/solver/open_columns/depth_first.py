"""The complete search: depth first, starting again every so often with the moves in a new order.

Restarts stop one bad early move from using up the budget, and they lose no work. The table holds each position as
CLOSED (every move from it was tried) or with the number of the last attempt that entered it, and an attempt skips only
closed positions and those on its own path. A position closes only when each successor is closed or on the path, so
every open one stays within reach of the start through open ones. When the start closes, none is left.
"""

import numpy as np

from ..budget import POLL_NODES, cpu_seconds
from ..jit import kernel
from ..table import Table, is_full, raise_to, reset
from .board import HOME, KEY, play, set_up
from .deadlock import is_deadlocked
from .moves import MOVE_BITS, MOVES, MOVES_LEFT, list_moves, next_move, safe_card, write_line
from .ordering import NOISE, priority
from .rules import CARDS, Words

NO_LINE = -1
CLOSED = np.int64(2**32 - 1)
ATTEMPT_NODES = 500


@kernel
def find_line(
    rules: Words, layout: bytes, rows: Words, line: Words, table: Table, budget: float, prune: bool
) -> tuple[int, bool, int, float]:
    """The length of the line or NO_LINE, whether the search was exhaustive, the nodes and the seconds."""
    began = cpu_seconds()
    set_up(rules, layout, rows[0])
    reset(table)
    nodes = depth = chance = np.int64(0)
    attempt, restart_at = np.int64(1), np.int64(ATTEMPT_NODES)
    while True:
        board = rows[depth]
        if board[HOME] == rules[CARDS]:
            write_line(rows, depth, line)
            return depth, False, nodes, cpu_seconds() - began

        if raise_to(table, board[KEY], attempt):
            nodes += 1
            if nodes % POLL_NODES == 0 and (cpu_seconds() - began >= budget or is_full(table)):
                break
            if nodes >= restart_at or depth == len(rows) - 1:
                attempt += 1
                restart_at = nodes + ATTEMPT_NODES + depth
                depth = 0
                continue
            board[MOVES_LEFT] = 0
            if not prune or safe_card(rules, board) or not is_deadlocked(rules, board):
                list_moves(rules, board, prune)
            for index in range(MOVES, MOVES + board[MOVES_LEFT]):
                chance = chance * 6364136223846793005 + 1442695040888963407
                noise = (chance >> 40 & 255) * NOISE >> 8 if attempt > 1 else 0
                board[index] |= priority(rules, board, board[index]) + noise << MOVE_BITS
        else:
            depth -= 1

        while depth >= 0 and not rows[depth, MOVES_LEFT]:
            raise_to(table, rows[depth, KEY], CLOSED)
            depth -= 1
        if depth < 0:
            break
        play(rules, layout, rows[depth], next_move(rows[depth]), rows[depth + 1])
        depth += 1
    return NO_LINE, depth < 0, nodes, cpu_seconds() - began
