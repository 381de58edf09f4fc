"""The complete search: depth first, starting again every so often with the moves in a new order.

Restarts stop one bad early move from using up the budget, and they lose no work. The hash table holds each position as
CLOSED (every move from it was tried) or with the number of the last attempt that entered it, and an attempt skips only
closed positions and those on its own path. A position closes only when each successor is closed or on the path, so
every open one stays within reach of the start through open ones. When the start closes, none is left.
"""

from typing import Any

from ..bits import as_int, scramble
from ..card_sets import Words
from ..clock import POLL_NODES, cpu_seconds
from ..hash_table import HashTable, is_full, raise_to, reset
from ..jit import kernel
from .board import KEY, UP, play, set_up
from .counting import WON, play_counting
from .deadlock import is_deadlocked
from .moves import LOST, MOVE_BITS, MOVES, MOVES_LEFT, UNDECIDED, list_moves, next_move, safe_card, write_line
from .ordering import NOISE, plan_bonus, priority
from .rules import CARDS

CLOSED = as_int(2**32 - 1)
MOST_NODES = 2**32 - 2
"""An attempt is numbered by its first node, and must stay below CLOSED."""

# The nodes that an attempt may spend off its path. They grow with the total, so that long proofs seldom restart.
FIRST_PATIENCE = 500
PATIENCE = 20
PATIENCE_SHARE = 1024
MOST_PLAYS = 1000
"""How long the counting game may be searched at a position other than the start."""


@kernel
def find_line(
    rules: Words,
    encoded: bytes,
    rows: Words,
    line: Words,
    visited: HashTable,
    prune: bool,
    nodes: int,
    node_limit: int,
    budget: float,
    waits: Any = None,
) -> tuple[int, int, float]:
    """The length of the line, LOST or UNDECIDED; the new total of nodes; and the seconds.

    A call with `nodes` above 0 carries on from the earlier calls that had this hash table. With `waits`, the
    counting game is solved at each position: a loss closes the position, and a win says which moves to try first.
    """
    began = cpu_seconds()
    set_up(rules, encoded, rows[0])
    if not nodes or is_full(visited):
        reset(visited)
    depth, attempt, plays = as_int(0), nodes + 1, as_int(0)
    while True:
        board = rows[depth]
        if board[UP] == rules[CARDS]:
            write_line(rows, depth, line)
            return depth, nodes + plays, cpu_seconds() - began

        if raise_to(visited, board[KEY], attempt):
            nodes += 1
            polls = waits is not None or nodes % POLL_NODES == 0
            if nodes + plays >= node_limit or (polls and (cpu_seconds() - began >= budget or is_full(visited))):
                return UNDECIDED, nodes + plays, cpu_seconds() - began
            patience = FIRST_PATIENCE if attempt == 1 else PATIENCE + nodes // PATIENCE_SHARE
            if nodes - attempt - depth >= patience or depth == len(rows) - 1:
                depth, attempt = 0, nodes + 1
                continue
            board[MOVES_LEFT] = 0
            if not prune or safe_card(rules, board) or not is_deadlocked(rules, board):
                list_moves(rules, board, prune)
            if waits is not None and board[MOVES_LEFT] > min(depth, 1):
                most_plays = as_int(MOST_PLAYS) if depth else node_limit - nodes - plays
                outcome, more = play_counting(rules, board, waits, most_plays, began + budget)
                plays += more
                if outcome == LOST:
                    board[MOVES_LEFT] = 0
                for index in range(MOVES, MOVES + board[MOVES_LEFT] * (outcome == WON)):
                    board[index] += plan_bonus(board, board[index], waits.first_lifts, waits.first_rises) << MOVE_BITS
            for index in range(MOVES, MOVES + board[MOVES_LEFT]):
                noise = (scramble(nodes << 8 | index) & 255) * NOISE >> 8 if attempt > 1 else 0
                board[index] += priority(rules, board, board[index] & (1 << MOVE_BITS) - 1) + noise << MOVE_BITS
        else:
            depth -= 1

        while depth >= 0 and not rows[depth, MOVES_LEFT]:
            raise_to(visited, rows[depth, KEY], CLOSED)
            depth -= 1
        if depth < 0:
            return LOST, nodes + plays, cpu_seconds() - began
        play(rules, encoded, rows[depth], next_move(rows[depth]), rows[depth + 1])
        depth += 1
