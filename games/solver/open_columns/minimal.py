"""The shortest line, by branch and bound: each win found lowers the length that the rest of the search must beat."""

from ..bits import as_bool, as_int, count, lowest
from ..card_sets import FIRST_FLOOR, Words
from ..clock import POLL_NODES, cpu_seconds
from ..hash_table import HashTable, is_full, raise_to, reset
from ..jit import inlined, kernel
from .board import BASE, EXPOSED, KEY, STOCK, UP, joined, play, set_up
from .deadlock import is_deadlocked
from .moves import MOVES_LEFT, list_moves, next_move, safe_card, write_line
from .rules import CARDS, KINGS, RUNS_LEAVE, SAME_GROUP


@inlined
def fewest_moves(rules: Words, board: Words) -> int:
    """A lower bound on the moves still needed. A move parts one card from its base, and no other."""
    left = rules[CARDS] & ~board[UP]
    moves = as_int(board[STOCK] != 0)
    if rules[RUNS_LEAVE]:
        # Each card must come to lie on the next, and only the stock's can get there with no move of their own.
        return moves + count(left & ~(joined(rules, board) | rules[KINGS] | board[STOCK]))

    # Each card goes up, and one that lies above a lower card of its suit must first be parted from it by a lift.
    # Cutting as low as possible, from the top of each column down, parts all such pairs with the fewest lifts.
    tops = board[EXPOSED]
    while tops:
        card = lowest(tops)
        tops &= tops - 1
        above = 0
        while card < FIRST_FLOOR:
            if (above & rules[SAME_GROUP + card]) >> card:
                moves += 1
                above = 0
            above |= 1 << card
            card = lowest(board[BASE + card])
    return moves + count(left)


@kernel
def find_shortest(
    rules: Words, encoded: bytes, rows: Words, line: Words, visited: HashTable, to_beat: int, budget: float
) -> tuple[int, bool, int, float]:
    """Shorten a `line` of `to_beat` moves: its new length, whether that is minimal, the nodes and the seconds.

    A position is searched again only when it is reached in fewer moves.
    """
    began = cpu_seconds()
    set_up(rules, encoded, rows[0])
    reset(visited)
    nodes = depth = as_int(0)
    while True:
        board = rows[depth]
        board[MOVES_LEFT] = 0
        if depth + fewest_moves(rules, board) < to_beat and raise_to(visited, board[KEY], len(rows) - depth):
            nodes += 1
            if nodes % POLL_NODES == 0 and (cpu_seconds() - began >= budget or is_full(visited)):
                break
            if board[UP] == rules[CARDS]:
                write_line(rows, depth, line)
                to_beat = depth
            elif safe_card(rules, board) or not is_deadlocked(rules, board):
                list_moves(rules, board, as_bool(True))

        while depth >= 0 and not rows[depth, MOVES_LEFT]:
            depth -= 1
        if depth < 0:
            break
        play(rules, encoded, rows[depth], next_move(rows[depth]), rows[depth + 1])
        depth += 1
    return to_beat, depth < 0, nodes, cpu_seconds() - began
