"""A position's cost and key, and those of each position one move on.

Both are sums over the piles, and a column's are added up from its bottom card. `evaluate` keeps the running totals at
every card, so `expand` can price a move without making it: the source goes back to the totals under the moved cards,
and only those cards are added to the target's.

Keys are hashes of card names, so they are equal for positions that differ only in which duplicate is where, in the
order of the cells or, with no deal pending, in the order of the columns. Such positions are won or lost together.
"""

from typing import Any

import numpy as np

from ..bits import as_bool, as_int, mix
from ..jit import inlined, kernel
from .board import (
    BUILT,
    CARRIED,
    DRAW_MOVE,
    DRAWS_SHIFT,
    FIRST_CELL,
    FIRST_FOUNDATION,
    LOOSE,
    NO_CARD,
    SLOTS,
    STOCK,
    WASTE,
    Board,
    Rules,
)
from .moves import MOST_MOVES, add_draw, add_moves, deal_is_pending, draw, parts_of, play

type Totals = tuple[int, int, int, int, int, int, int]
"""A column up to some card: cost, key, set of cards, lowest rank, heads, last run's length, whether that run blocks."""

EVALUATION = np.dtype(
    [
        *((name, np.int64) for name in ("cost", "key", "gaps", "free_cells")),
        ("totals", np.int64, (SLOTS, 8)),
        ("over", np.uint8, SLOTS),
    ],
    align=True,
)
CHILDREN = np.dtype([(name, np.int64, MOST_MOVES) for name in ("moves", "costs", "keys")])

_FACE_DOWN_KEY, _CELL_KEY, _WASTE_KEY = 0x5851F42D4C957F2D, 0x14057B7EF767814F, 0x27BB2EE687B0B0FD


@inlined
def _add_card(rules: Rules, weights: Any, totals: Totals, base: int, card: int, face_down: bool) -> Totals:
    cost, key, cards, lowest, heads, run, run_blocks = totals
    fit, rank, on_card = rules.fit[base, card], rules.rank[card], base != NO_CARD
    is_head, is_highest = fit != CARRIED, rank == rules.ranks
    blocks = cards & rules.lower_in_group[card] != 0
    run_blocks *= not is_head

    cost += weights.card + face_down * (weights.face_down + weights.face_down_depth * heads)
    cost += blocks * (weights.blocks + weights.blocks_run * (1 - run_blocks))
    cost += weights.tangled * (cards & rules.takes[card] != 0)
    if not on_card:
        cost += weights.grounded * (not is_highest)
    elif is_head:
        cost += weights.loose * (fit == LOOSE) + weights.mixed * (fit == BUILT) + weights.stranded * is_highest
        cost += weights.second * (heads == 1) + (weights.stacked * heads >> 2)
        graded = weights.covers_far * (rank - lowest) + weights.covers_low * (rules.ranks - lowest)
        cost += (rank > lowest) * (weights.covers + (graded >> 2))
    key = mix(key + rules.name_key[card] + face_down * _FACE_DOWN_KEY)
    run = run * (not is_head) + 1
    return cost, key, cards | rules.bit[card], min(lowest, rank), heads + is_head, run, run_blocks | blocks


@inlined
def _totals_at(rules: Rules, board: Board, evaluation: Any, column: int, card: int) -> Totals:
    """The totals up to a card of this column. With no card, those of the empty column."""
    row = evaluation.totals[card]
    key = row[1] if card else rules.card_key[column] * deal_is_pending(rules, board)
    return row[0], key, row[2], row[3], row[4], row[5], row[6]


@inlined
def _space_cost(weights: Any, gaps: int, free_cells: int) -> int:
    return weights.gap * gaps + int(weights.cramped / (1 + gaps + free_cells))


@inlined
def _waste_key(rules: Rules, top: int) -> int:
    """The stock and waste keep their order, so which cards they hold and the waste's top say all about them."""
    return mix(rules.card_key[top] + _WASTE_KEY)


@kernel
def evaluate(rules: Rules, weights: Any, board: Board, evaluation: Any) -> None:
    """Work out a board's cost, key and running totals."""
    cost = key = gaps = free_cells = as_int(0)
    for field in range(8):
        evaluation.totals[NO_CARD, field] = rules.ranks * (field == 3)
    for column in range(rules.columns):
        card, below = as_int(NO_CARD), board.top[column]
        gaps += below == NO_CARD
        while below:
            evaluation.over[below] = card
            card, below = below, board.under[below]
        base, face_down = NO_CARD, board.face_down[column] != NO_CARD
        totals = _totals_at(rules, board, evaluation, column, below)
        while card:
            totals = _add_card(rules, weights, totals, as_int(base), card, face_down)
            row = evaluation.totals[card]
            row[0], row[1], row[2], row[3], row[4], row[5], row[6] = totals
            face_down &= card != board.face_down[column]
            base, card = card, evaluation.over[card]
        cost += totals[0]
        key += totals[1]
    for cell in range(FIRST_CELL, FIRST_CELL + rules.cells):
        card = board.top[cell]
        free_cells += card == NO_CARD
        key += mix(rules.name_key[card] + _CELL_KEY) * (card != NO_CARD)
    if rules.has_waste:
        key += _waste_key(rules, board.top[WASTE])
        for pile in range(WASTE, STOCK + 1):
            card = board.top[pile]
            while card:
                cost += weights.waste if pile == WASTE else weights.stock
                key += rules.card_key[card]
                card = board.under[card]
    else:
        key += _waste_key(rules, board.top[STOCK])
    if rules.has_duplicates and rules.take_back:
        # Otherwise the cards in play tell the foundations' heights, up to their order.
        for foundation in range(FIRST_FOUNDATION, WASTE):
            key += mix(rules.card_key[foundation] + rules.rank[board.top[foundation]])
    evaluation.cost = cost + weights.cell * (rules.cells - free_cells) + _space_cost(weights, gaps, free_cells)
    evaluation.key, evaluation.gaps, evaluation.free_cells = key, gaps, free_cells


@inlined
def _price(rules: Rules, weights: Any, board: Board, evaluation: Any, move: int, drawn: Board) -> tuple[int, int, bool]:
    """The cost and key after a move, and whether they hold: they do not if a run might leave."""
    source, target, card = parts_of(move)
    gaps, free_cells = evaluation.gaps, evaluation.free_cells
    cost, key, longest_run = evaluation.cost - _space_cost(weights, gaps, free_cells), evaluation.key, 0

    if source < FIRST_CELL:
        base = board.under[card]
        before = _totals_at(rules, board, evaluation, source, board.top[source])
        if base and base == board.face_down[source]:
            lower = _totals_at(rules, board, evaluation, source, board.under[base])
            after = _add_card(rules, weights, lower, as_int(board.under[base]), as_int(base), as_bool(False))
        else:
            after = _totals_at(rules, board, evaluation, source, base)
        cost, key, longest_run = cost + after[0] - before[0], key + after[1] - before[1], after[5]
        gaps += base == NO_CARD
    elif source < FIRST_FOUNDATION:
        cost, key, free_cells = cost - weights.cell, key - mix(rules.name_key[card] + _CELL_KEY), free_cells + 1
    elif source == WASTE:
        cost -= weights.waste
        key += _waste_key(rules, drawn.under[card]) - _waste_key(rules, board.top[WASTE]) - rules.card_key[card]

    if target < FIRST_CELL:
        base = board.top[target]
        gaps -= base == NO_CARD
        before = after = _totals_at(rules, board, evaluation, target, base)
        while card:
            after = _add_card(rules, weights, after, as_int(base), card, as_bool(False))
            base, card = card, evaluation.over[card] if source < FIRST_CELL else NO_CARD
        cost, key, longest_run = cost + after[0] - before[0], key + after[1] - before[1], max(longest_run, after[5])
    elif target < FIRST_FOUNDATION:
        cost, key, free_cells = cost + weights.cell, key + mix(rules.name_key[card] + _CELL_KEY), free_cells - 1
    return cost + _space_cost(weights, gaps, free_cells), key, not (rules.runs_leave and longest_run == rules.ranks)


@inlined
def _waste_size(board: Board) -> int:
    size, card = 0, board.top[WASTE]
    while card:
        size, card = size + 1, board.under[card]
    return size


@kernel
def expand(
    rules: Rules, weights: Any, board: Board, evaluations: Any, spares: Any, children: Any, prune: bool, may_deal: bool
) -> int:
    """List the moves from a board whose evaluation is `evaluations[0]`, with the cost and key that each leads to.

    Pruning joins draws from the stock to the waste move that follows them, and lists no draw alone. That cannot lose
    a win or lengthen one: unless a draw needs full columns, it neither helps nor hinders any move but the waste's, so
    it can wait for that one. Two passes show every card that any number would.
    """
    moves, joins_draws = children.moves, prune and rules.has_waste and not rules.deal_needs_full_columns
    count = add_moves(rules, board, rules.sources, prune, moves, as_int(0))
    if may_deal and not joins_draws:
        count = add_draw(rules, board, moves, count)
    spares[0] = board
    drawn = spares[0]
    priced = draws = turns = shift = 0
    while True:
        for index in range(priced, count):
            move = moves[index] = moves[index] | draws << DRAWS_SHIFT
            cost, key, holds = _price(rules, weights, board, evaluations[0], move, drawn)
            cost += shift
            if move == DRAW_MOVE or not holds:
                spares[1] = board
                play(rules, spares[1], move)
                evaluate(rules, weights, spares[1], evaluations[1])
                cost, key = evaluations[1].cost, evaluations[1].key
            children.costs[index], children.keys[index] = cost, key
        if not joins_draws:
            return count
        turns += drawn.top[STOCK] == NO_CARD
        draw(rules, drawn)
        if turns == 2 or drawn.top[WASTE] == board.top[WASTE]:
            return count
        priced, draws = count, draws + 1
        count = add_moves(rules, drawn, rules.sources & 1 << WASTE, prune, moves, count)
        if count > priced:
            shift = (weights.waste - weights.stock) * (_waste_size(drawn) - _waste_size(board))
