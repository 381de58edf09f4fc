"""Nodes for every game but Klondike and Purple, on the general family's board and moves."""

from typing import Any

from ..bits import as_bool, as_int, mix
from ..general.board import CARD_MASK, CARRIED, DRAW_MOVE, FIRST_CELL, SIZE_SHIFT, SLOTS, STOCK, WASTE
from ..general.moves import add_draw, add_moves, cards_left, deal_is_pending, parts_of, play, safe_move
from ..jit import inlined, kernel
from .records import OPEN, REVEALS, STOCK_PILE, WON, Node, Work


@kernel
def settle(work: Work, node: Node) -> None:
    """Work out a node's kind and key. Columns that nothing tells apart may come in any order."""
    rules, board = work.rules, node.board
    node.kind = REVEALS if node.deals else OPEN if cards_left(rules, board) else WON
    stock = board.top[STOCK]
    key = mix(node.unseen[STOCK_PILE] * 2 + node.deals + (0 if node.is_unseen[stock] else rules.name_key[stock]))
    key += mix(rules.name_key[board.top[WASTE]] + 1)
    dealt_on = rules.draw if deal_is_pending(rules, board) and rules.draw < rules.columns else 0
    for column in range(rules.columns):
        card, chain = board.top[column], 0
        if node.is_unseen[card]:
            node.kind = REVEALS
        while card and not node.is_unseen[card]:
            chain = (chain + rules.name_key[card]) * 0x2545F4914F6CDD1D
            card = board.under[card]
        key += mix(chain + (column + 1) * (card != 0 or column < dealt_on))
    for cell in range(FIRST_CELL, FIRST_CELL + rules.cells):
        key += mix(rules.name_key[board.top[cell]])
    node.key = key


@inlined
def pile_size(node: Node, top: int) -> int:
    size = 0
    while top:
        top, size = node.board.under[top], size + 1
    return size


@kernel
def load(work: Work, node: Node) -> None:
    """Complete a node whose `board`, `unseen` and `deals` are set."""
    for card in range(SLOTS):
        node.is_unseen[card] = False
    for pile in range(STOCK_PILE + 1):
        card = node.board.top[STOCK if pile == STOCK_PILE else pile]
        for height in range(pile_size(node, card), 0, -1):
            node.is_unseen[card] = height <= node.unseen[pile]
            card = node.board.under[card]
    settle(work, node)


@inlined
def _run_length(work: Work, node: Node, column: int) -> int:
    board, card = node.board, node.board.top[column]
    length = int(card != 0)
    while card and board.under[card] != board.face_down[column] and work.rules.fit[board.under[card], card] == CARRIED:
        card, length = board.under[card], length + 1
    return length


@inlined
def _splits_in_vain(work: Work, node: Node, move: int) -> bool:
    """True of a Spider move that breaks a run, unless it makes a longer one or fills a gap so that a row can be dealt.

    This is a heuristic: such moves are most of the legal ones, and hardly ever help.
    """
    source, target, card = parts_of(move)
    size, length = move >> SIZE_SHIFT & CARD_MASK, _run_length(work, node, source)
    if size >= length:
        return False
    base = node.board.top[target]
    if not base:
        return size > 1 or not node.board.top[STOCK]
    return work.rules.fit[base, card] != CARRIED or size + _run_length(work, node, target) <= length


@kernel
def list_steps(work: Work, node: Node) -> int:
    """Put the moves worth a look in `work.moves`, and return how many."""
    rules, board, moves = work.rules, node.board, work.moves
    moves[0] = safe_move(rules, board)
    if moves[0]:
        return 1
    count = add_moves(rules, board, rules.sources, as_bool(True), moves, as_int(0))
    if rules.runs_leave and not rules.lifts_any:
        listed, count = count, 0
        for index in range(listed):
            moves[count] = moves[index]
            count += not _splits_in_vain(work, node, moves[index])
    return add_draw(rules, board, moves, count)


@kernel
def take_step(work: Work, node: Node, move: int) -> None:
    if move == DRAW_MOVE and node.is_unseen[node.board.top[STOCK]]:
        node.deals = True
    else:
        play(work.rules, node.board, move)
    settle(work, node)


@inlined
def _swapped(card: int, first: int, second: int) -> int:
    return second if card == first else first if card == second else card


@kernel
def _show(work: Work, node: Node, stand_in: int, pile: int, sample: Any) -> int:
    """Swap a pile's uppermost stand-in with the sample's card, wherever the board has that. Returns the card."""
    board, names = node.board, work.rules.name_key
    node.unseen[pile] -= 1
    card = as_int(sample[work.first_slot[pile] + node.unseen[pile]])
    name = names[card]
    while not (node.is_unseen[card] and names[card] == name):
        card += 1
    node.is_unseen[card] = False
    board.under[card], board.under[stand_in] = board.under[stand_in], board.under[card]
    for other in range(SLOTS):
        board.under[other] = _swapped(board.under[other], card, stand_in)
    for other in range(len(board.top)):
        board.top[other] = _swapped(board.top[other], card, stand_in)
    for other in range(len(board.face_down)):
        board.face_down[other] = _swapped(board.face_down[other], card, stand_in)
    return card


@kernel
def reveal(work: Work, node: Node, sample: Any) -> None:
    """Deal the cards that the last step asked for, and turn those that it uncovered."""
    board = node.board
    if node.deals:
        node.deals, card = False, as_int(board.top[STOCK])
        for _ in range(min(work.rules.draw, node.unseen[STOCK_PILE])):
            card = as_int(board.under[_show(work, node, card, as_int(STOCK_PILE), sample)])
        play(work.rules, board, as_int(DRAW_MOVE))
    for column in range(work.rules.columns):
        if node.is_unseen[board.top[column]]:
            _show(work, node, as_int(board.top[column]), column, sample)
    settle(work, node)
