"""Listing and making moves on a board."""

from typing import Any

from ..bits import as_int, lowest
from ..jit import inlined, kernel
from .board import (
    CARD_MASK,
    CARD_SHIFT,
    CARRIED,
    DRAW_MOVE,
    DRAWS_SHIFT,
    FIRST_CELL,
    FIRST_FOUNDATION,
    LOOSE,
    MOST_CARDS,
    NO_CARD,
    PILE_MASK,
    SIZE_SHIFT,
    STOCK,
    TARGET_SHIFT,
    WASTE,
    Board,
    Rules,
)

MOST_MOVES = 8192
"""Above any position's count, even with a move for each card that two passes through the stock can show."""
NO_MOVE = 0

_COLUMN_PILES = (1 << FIRST_CELL) - 1
_CELL_PILES = (1 << FIRST_FOUNDATION) - 1 - _COLUMN_PILES


@inlined
def parts_of(move: int) -> tuple[int, int, int]:
    """The source, the target and the group's bottom card."""
    return move & PILE_MASK, move >> TARGET_SHIFT & PILE_MASK, move >> CARD_SHIFT & CARD_MASK


@inlined
def foundation_for(rules: Rules, board: Board, card: int) -> int:
    """The foundation that is waiting for this card, or 0."""
    foundation = rules.foundation[card]
    while foundation and rules.rank[board.top[foundation]] != rules.rank[card] - 1:
        foundation = rules.next_foundation[foundation]
    return foundation


@inlined
def cards_left(rules: Rules, board: Board) -> int:
    left = rules.cards
    for foundation in range(FIRST_FOUNDATION, FIRST_FOUNDATION + rules.foundations):
        left -= rules.rank[board.top[foundation]]
    return left


@inlined
def deal_is_pending(rules: Rules, board: Board) -> bool:
    """Until the stock has been dealt onto the columns, it matters which column is which."""
    return rules.deals and board.top[STOCK] != NO_CARD


@inlined
def can_draw(rules: Rules, board: Board) -> bool:
    if rules.deal_needs_full_columns:
        for column in range(rules.columns):
            if not board.top[column]:
                return False
    return board.top[STOCK] != NO_CARD or board.top[WASTE] != NO_CARD


@kernel
def add_moves(rules: Rules, board: Board, sources: int, prune: bool, moves: Any, count: int) -> int:
    """Append the legal moves out of a set of piles, and return the new count.

    Pruning leaves out every free cell and empty column but the first, cell to cell, and a whole column into an empty
    one. That cannot lose a win: no rule tells one cell from another, nor one column from another unless a deal is
    pending.
    """
    wanted = gaps = gap_count = cells = cell_count = 0
    for column in range(rules.columns):
        top = board.top[column]
        wanted |= rules.takes[top]
        gaps |= (top == NO_CARD) << column
        gap_count += top == NO_CARD
    for cell in range(FIRST_CELL, FIRST_CELL + rules.cells):
        cells |= (board.top[cell] == NO_CARD) << cell
        cell_count += board.top[cell] == NO_CARD
    limit = (cell_count + 1) << gap_count if rules.cells else 2 * MOST_CARDS
    columns_alike = prune and not deal_is_pending(rules, board)
    if prune:
        cells &= -cells
    if columns_alike:
        gaps &= -gaps

    while sources:
        source = lowest(sources)
        sources &= sources - 1
        card, size, targets = board.top[source], 1, 0
        if card and not FIRST_FOUNDATION <= source < WASTE:
            if not (prune and _CELL_PILES >> source & 1):
                targets = cells
            if not rules.runs_leave:
                targets |= 1 << foundation_for(rules, board, card) & ~1
        while card:
            base = board.under[card]
            if wanted & rules.bit[card]:
                for column in range(rules.columns):
                    top = board.top[column]
                    targets |= ((rules.fit[top, card] != LOOSE) & (top != NO_CARD)) << column
            is_whole_column = source < FIRST_CELL and not base
            if gaps and 2 * size <= limit and rules.fit[NO_CARD, card] and not (columns_alike and is_whole_column):
                targets |= gaps
            targets &= ~(1 << source)
            while targets:
                moves[count] = source | lowest(targets) << TARGET_SHIFT | size << SIZE_SHIFT | card << CARD_SHIFT
                targets &= targets - 1
                count += 1
            if source >= FIRST_CELL or base == board.face_down[source] or size == limit:
                break
            if not rules.lifts_any and rules.fit[base, card] != CARRIED:
                break
            card = base
            size += 1
    return count


@inlined
def add_draw(rules: Rules, board: Board, moves: Any, count: int) -> int:
    moves[count] = DRAW_MOVE
    return count + can_draw(rules, board)


@inlined
def _shift(board: Board, card: int, source: int, target: int) -> None:
    """Move `card` with all that is on it."""
    top, base = board.top[source], board.under[card]
    board.under[card] = board.top[target]
    board.top[source], board.top[target] = base, top
    if source < FIRST_CELL and base == board.face_down[source]:
        board.face_down[source] = board.under[base]


@kernel
def draw(rules: Rules, board: Board) -> None:
    source, target, count = STOCK, WASTE, rules.draw
    if not board.top[STOCK]:
        source, target, count = WASTE, STOCK, rules.cards
    for index in range(count):
        if not board.top[source]:
            break
        _shift(board, as_int(board.top[source]), as_int(source), index if rules.deals else as_int(target))


@kernel
def remove_runs(rules: Rules, board: Board) -> None:
    column = 0
    while column < rules.columns:
        card, length = board.top[column], 1
        if rules.rank[card] == 1:
            while board.under[card] != board.face_down[column]:
                base = board.under[card]
                if rules.rank[base] != length + 1 or rules.foundation[base] != rules.foundation[card]:
                    break
                card, length = base, length + 1
        if card and length == rules.ranks:
            foundation = foundation_for(rules, board, board.top[column])
            # Turned over, so that the highest card is on top as on any other foundation.
            for _ in range(length):
                _shift(board, as_int(board.top[column]), as_int(column), as_int(foundation))
        else:
            column += 1


@kernel
def play(rules: Rules, board: Board, move: int) -> None:
    for _ in range((move >> DRAWS_SHIFT) + (move == DRAW_MOVE)):
        draw(rules, board)
    if move != DRAW_MOVE:
        source, target, card = parts_of(move)
        _shift(board, card, source, target)
    if rules.runs_leave and (rules.deals or move != DRAW_MOVE):
        remove_runs(rules, board)


@kernel
def safe_move(rules: Rules, board: Board) -> int:
    """A move to a foundation that some shortest win begins with, if there is any win. Else NO_MOVE.

    Take a card whose foundation is ready, and on which nothing can be built any more. Delete it from every position of
    a winning line, and delete its own moves: each other move stays legal, as groups only get smaller and free cells
    and empty columns only more. So sending it up now costs nothing. Where cards may come back from the foundations,
    all the lower ones must be up: those could then come back only to hold each other, and are deleted with it.

    That fails, and the rule is off, for a waste card (the draws would change), where a deal is pending or a draw needs
    full columns, and for a pack with duplicates (the other one may need the foundation first).
    """
    if rules.runs_leave or rules.has_duplicates or rules.deal_needs_full_columns or deal_is_pending(rules, board):
        return NO_MOVE
    sources = rules.sources & (_COLUMN_PILES | _CELL_PILES)
    while sources:
        source = lowest(sources)
        sources &= sources - 1
        card = board.top[source]
        foundation, below = rules.foundation[card], rules.rank[card] - 1
        if rules.rank[board.top[foundation]] == below:
            waiting = ((1 << rules.foundations) - 1) << FIRST_FOUNDATION if rules.take_back else rules.feeders[card]
            while waiting and rules.rank[board.top[lowest(waiting)]] >= below:
                waiting &= waiting - 1
            if not waiting:
                return source | foundation << TARGET_SHIFT | 1 << SIZE_SHIFT | card << CARD_SHIFT
    return NO_MOVE
