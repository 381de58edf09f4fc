"""The shortest line in games like Purple, by branch and bound: each win found lowers the length left to beat."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from games.engine import Move, Position, Variant

from .. import waste
from ..answers import Solution
from ..bits import as_bool, as_int, lowest
from ..clock import POLL_NODES, cpu_seconds
from ..family import Budget
from ..hash_table import BorrowedHashTable, HashTable, is_full, raise_to, reset
from ..jit import inlined, kernel
from .board import BOARD, DRAWS_SHIFT, FIRST_FOUNDATION, STOCK, WASTE, Board, Rules, decode_line, encode, rules_for
from .evaluation import evaluate, expand
from .frontier import per_thread
from .moves import MOST_MOVES, cards_left, parts_of, play, safe_move
from .weights import Weights, as_record

_ROUGH_BOUND = Weights(card=1, blocks_run=1, stock=2, waste=1)
"""Never more than `fewest_moves`, and known for each move without making it."""
_UNTRIED = np.dtype([("key", np.int64), ("move", np.uint32), ("length", np.int16), ("depth", np.int16)])


def fits(variant: Variant, position: Position) -> bool:
    """The bound needs columns whose face-up cards are built, and pruning needs a draw of one and no taking back."""
    return variant.draw == 1 and not variant.take_back and waste.fits(variant, position)


def run(variant: Variant, position: Position, line: Sequence[Move], budget: Budget) -> Solution:
    """`line` must win. The answer is never longer."""
    boards, words = np.empty(len(line) + 1, BOARD), np.zeros((2, len(line) + 1), np.int64)
    boards[0] = encode(variant, position)
    memory = boards, np.empty(len(line) * MOST_MOVES, _UNTRIED), *words, *per_thread.scratch[1:]
    with BorrowedHashTable() as visited:
        count, proven, nodes, seconds = _search(
            rules_for(variant), as_record(_ROUGH_BOUND), len(line), budget.left, visited, *memory
        )
    budget.charge(nodes, seconds)
    return budget.won(decode_line(words[1, :count].tolist()) if count else line, shortest=proven)


@inlined
def fewest_moves(rules: Rules, board: Board, cards: Any) -> int:
    """A lower bound on the moves still needed. `cards` is working space.

    Each card goes up, and each in the stock is drawn first. A card *blocks* if it lies over a lower one of its own
    foundation. One that blocks in the waste has to be built or drawn again. A face-down one has to be moved by itself,
    and a column's face-up cards need a move between them if any blocks.
    """
    moves, card = cards_left(rules, board), board.top[STOCK]
    while card:
        moves, card = moves + 1, board.under[card]
    for index in range(rules.columns + 1):
        pile = index if index < rules.columns else WASTE
        card, size, face_up = board.top[pile], 0, 0
        while card:
            face_up += face_up == size and pile != WASTE and card != board.face_down[index]
            cards[size], size, card = card, size + 1, board.under[card]
        under = run_blocks = 0
        for at in range(size - 1, -1, -1):
            blocks = under & rules.lower_in_group[cards[at]] != 0
            moves, run_blocks = moves + (blocks and at >= face_up), run_blocks | (blocks and at < face_up)
            under |= rules.bit[cards[at]]
        moves += run_blocks
    return moves


@inlined
def _is_safe_from_waste(rules: Rules, board: Board, move: int) -> bool:
    """True if a waste card goes up and nothing could be built on it. No shortest line needs to draw past such a card.

    Deleting it from a line leaves every other move legal, and saves a draw on each later pass.
    """
    source, target, card = parts_of(move)
    waiting = rules.feeders[card]
    while waiting and rules.rank[board.top[lowest(waiting)]] >= rules.rank[card] - 1:
        waiting &= waiting - 1
    return source == WASTE and target >= FIRST_FOUNDATION and not waiting


@kernel
def _search(
    rules: Rules,
    weights: Any,
    to_beat: int,
    budget: float,
    visited: HashTable,
    boards: Any,
    untried: Any,
    path: Any,
    best: Any,
    evaluations: Any,
    spares: Any,
    children: Any,
) -> tuple[int, bool, int, float]:
    """How many words of `best` make a shorter line (0 for none), whether the search ended, the nodes and the seconds.

    A position is searched again only when it is reached in fewer moves.
    """
    began = cpu_seconds()
    reset(visited)
    top = depth = length = nodes = found = as_int(0)
    while True:
        board, nodes = boards[depth], nodes + 1
        if nodes % POLL_NODES == 0 and (cpu_seconds() - began >= budget or is_full(visited)):
            return found, False, nodes, cpu_seconds() - began
        if length + fewest_moves(rules, board, children.moves) < to_beat:
            if not cards_left(rules, board):
                found, to_beat = depth, length
                for index in range(depth):
                    best[index] = path[index]
            evaluate(rules, weights, board, evaluations[0])
            count = expand(rules, weights, board, evaluations, spares, children, as_bool(True), as_bool(True))
            forced = safe_move(rules, board)
            for child in range(count):
                move = children.moves[child]
                if not forced and _is_safe_from_waste(rules, board, move):
                    count, forced = child + 1, 0 if move >> DRAWS_SHIFT else move
                    break
            for child in range(count - 1, -1, -1):
                move = children.moves[child]
                after = length + 1 + (move >> DRAWS_SHIFT)
                if after + children.costs[child] < to_beat and (move == forced or not forced):
                    entry, top = untried[top], top + 1
                    entry.key, entry.move, entry.length, entry.depth = children.keys[child], move, after, depth

        while top and not raise_to(visited, untried[top - 1].key, len(path) - untried[top - 1].length):
            top -= 1
        if not top:
            return found, True, nodes, cpu_seconds() - began
        top -= 1
        depth, length = untried[top].depth + 1, as_int(untried[top].length)
        boards[depth], path[depth - 1] = boards[depth - 1], untried[top].move
        play(rules, boards[depth], path[depth - 1])
