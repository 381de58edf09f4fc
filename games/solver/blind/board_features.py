"""Describes a node on the general board to the network: by its cards or, in Spider, by its runs."""

from ..bits import as_int, count
from ..general.board import BUILT, CARRIED, FIRST_CELL, FIRST_FOUNDATION, LOOSE, NO_CARD, STOCK
from ..general.moves import foundation_for
from ..jit import inlined, kernel
from .board_nodes import pile_size
from .network import add_feature, end_item
from .records import TABLE_ROWS, Node, Work

_STATUS, _RANK, _UNDER, _ABOVE, _DEPTH, _BLOCKS, _COLUMN, _TABLE = range(0, 8 * TABLE_ROWS, TABLE_ROWS)
_LENGTH, _STEP_DOWN, _OFFERS, _SUPPLY, _ROOM, _SUIT = _RANK, _UNDER, _ABOVE, _BLOCKS, 8 * TABLE_ROWS, 9 * TABLE_ROWS

# A card's status is one of these. _IN_COLUMN adds (its seat * 4 + how deep it is buried) * 2 + whether it has a place.
_UP, _OUT_OF_SIGHT, _IN_CELL, _IN_COLUMN, _STATUSES = 1, 2, 3, 5, 37
_ON_A_STRANGER, _ON_ITS_BASE, _ON_FACE_DOWN, _ON_FLOOR = range(4)
_NO_COLUMN = 255


@inlined
def _face_up_top(node: Node, column: int) -> int:
    card = node.board.top[column]
    return NO_CARD if node.is_unseen[card] else card


@inlined
def _seat(work: Work, node: Node, column: int, card: int) -> int:
    base = node.board.under[card]
    if base == node.board.face_down[column]:
        return _ON_FACE_DOWN if base else _ON_FLOOR
    return _ON_A_STRANGER if work.rules.fit[base, card] == LOOSE else _ON_ITS_BASE


@inlined
def _face_down(node: Node, column: int) -> int:
    top = node.board.top[column]
    return pile_size(node, top if node.is_unseen[top] else node.board.face_down[column])


@inlined
def _describe_table(work: Work, node: Node, items: int, features: int) -> int:
    """The last items: one for each column with face-down cards, then one for the whole table."""
    rules, board = work.rules, node.board
    gaps = cells = up = face_down = 0
    for column in range(rules.columns):
        gaps += not board.top[column]
        under = _face_down(node, column)
        if under:
            face_down += under
            features = add_feature(work, features, _COLUMN + min(under, 7) * 2 + node.is_unseen[board.top[column]])
            features = add_feature(work, features, _COLUMN + 16 + min(pile_size(node, board.top[column]) - under, 15))
            items = end_item(work, items, features)
    for cell in range(FIRST_CELL, FIRST_CELL + rules.cells):
        cells += not board.top[cell]
    for pile in range(FIRST_FOUNDATION, FIRST_FOUNDATION + rules.foundations):
        up += rules.rank[board.top[pile]]
    rows = min(pile_size(node, board.top[STOCK]) // max(rules.draw, 1), 7)
    features = add_feature(work, features, _TABLE + min(gaps, 5) * 5 + cells)
    features = add_feature(work, features, _TABLE + 32 + rows * 2 + node.deals)
    features = add_feature(work, features, _TABLE + 48 + min(face_down, 47))
    features = add_feature(work, features, _TABLE + 96 + up // 4)
    return end_item(work, items, features)


@inlined
def _note_statuses(work: Work, node: Node) -> None:
    rules, board = work.rules, node.board
    wanted, has_gap = 0, False
    for card in range(1, rules.cards + 1):
        is_up = rules.rank[card] <= rules.rank[board.top[rules.foundation[card]]]
        work.status[card], work.column[card] = _UP if is_up else _OUT_OF_SIGHT, _NO_COLUMN
    for column in range(rules.columns):
        wanted |= rules.takes[_face_up_top(node, column)]
        has_gap |= not board.top[column]
    for cell in range(FIRST_CELL, FIRST_CELL + rules.cells):
        card = board.top[cell]
        if card:
            work.status[card] = _IN_CELL + (wanted & rules.bit[card] != 0)
    for column in range(rules.columns):
        card, above, height, groups, cards = _face_up_top(node, column), NO_CARD, 0, 0, 0
        elsewhere, face_down = wanted & ~rules.takes[card], min(_face_down(node, column), 7)
        is_dealt_on = column < rules.draw and board.top[STOCK] != NO_CARD
        while card and card != board.face_down[column]:
            seat = _seat(work, node, column, card)
            has_place = elsewhere & rules.bit[card] != 0 or (has_gap and rules.fit[NO_CARD, card] != LOOSE)
            buried = min(groups + 1, 3) if above else 0
            work.status[card] = _IN_COLUMN + (seat * 4 + buried) * 2 + has_place
            work.column[card], work.height[card], work.above[card] = column, height, above
            work.detail[card] = (face_down * 8 + min(groups, 7)) * 2 + is_dealt_on
            work.extra[card] = min(count(cards & rules.takes[card]), 2) * 10 + min(height, 9)
            groups += seat != _ON_ITS_BASE
            cards |= rules.bit[card]
            card, above, height = board.under[card], card, height + 1
        card = _face_up_top(node, column)
        while card and card != board.face_down[column]:
            cards &= ~rules.bit[card]
            work.extra[card] += 30 * min(count(cards & rules.lower_in_group[card]), 3)
            card = board.under[card]
    work.column[NO_CARD] = _NO_COLUMN


@kernel
def describe_cards(work: Work, node: Node) -> int:
    """For a pack in which no card comes twice. Returns the number of items."""
    rules, board = work.rules, node.board
    _note_statuses(work, node)
    items = features = as_int(0)
    for card in range(1, rules.cards + 1):
        if work.status[card] == _UP:
            continue
        column, wait = work.column[card], rules.rank[card] - 1 - rules.rank[board.top[rules.foundation[card]]]
        features = add_feature(work, features, _STATUS + work.status[card])
        features = add_feature(work, features, _RANK + rules.rank[card] * 8 + min(wait, 7))
        for relation in range(work.relations):
            other = work.relatives[card, relation]
            same_column = (work.column[other] == column) & (column != _NO_COLUMN)
            side = same_column * (1 + (work.height[other] > work.height[card]))
            features = add_feature(
                work, features, work.relation_table[relation] + work.status[other] + side * _STATUSES
            )
        if column != _NO_COLUMN:
            base = board.under[card]
            frees = work.status[base] + _STATUSES * (foundation_for(rules, board, base) != 0)
            features = add_feature(work, features, _UNDER + (0 if base == board.face_down[column] else frees))
            features = add_feature(work, features, _ABOVE + work.status[work.above[card]])
            features = add_feature(work, features, _DEPTH + work.detail[card])
            features = add_feature(work, features, _BLOCKS + work.extra[card])
        items = end_item(work, items, features)
    return _describe_table(work, node, items, features)


@kernel
def describe_runs(work: Work, node: Node) -> int:
    """For Spider, whose cards come several times each. Returns the number of items."""
    rules, board = work.rules, node.board
    heads, tails, of_rank = work.above, work.height, work.extra
    for rank in range(rules.ranks + 2):
        of_rank[rank] = 0
    runs = gaps = showing = takes_now = takes_later = top_ranks = free_heads = free_head_ranks = 0
    for column in range(rules.columns):
        card, first = _face_up_top(node, column), runs
        gaps += not board.top[column]
        while card and card != board.face_down[column]:
            tail = card
            while True:
                showing |= rules.bit[card]
                of_rank[rules.rank[card]] += 1
                base = board.under[card]
                if base == board.face_down[column] or rules.fit[base, card] != CARRIED:
                    break
                card = base
            heads[runs], tails[runs], work.column[runs], work.detail[runs] = card, tail, column, runs - first
            takes_later |= rules.bit[tail - 1] if rules.rank[tail] > 1 else 0
            if runs == first:
                takes_now |= rules.bit[tail - 1] if rules.rank[tail] > 1 else 0
                top_ranks |= 1 << rules.rank[tail]
                free_heads, free_head_ranks = free_heads | rules.bit[card], free_head_ranks | 1 << rules.rank[card]
            card, runs = base, runs + 1

    rows = min(pile_size(node, board.top[STOCK]) // max(rules.draw, 1), 5)
    items = features = below = face_down = strangers = as_int(0)
    for run in range(runs):
        head, tail, column, above = heads[run], tails[run], work.column[run], work.detail[run]
        if not above:
            face_down, strangers, below = min(_face_down(node, column), 5), 0, 0
            while run + below + 1 < runs and work.detail[run + below + 1]:
                below += 1
        high, low, seat = rules.rank[head], rules.rank[tail], _seat(work, node, column, head)
        lands = 2 if takes_now & rules.bit[head] else top_ranks >> high + 1 & 1
        takes = 2 if low > 1 and free_heads & rules.bit[tail - 1] else free_head_ranks >> low - 1 & 1
        surplus = min(max(as_int(of_rank[high + 1]) - as_int(of_rank[high]), -3), 3) + 3
        features = add_feature(work, features, _STATUS + (seat * 6 + min(above, 5)) * 4 + min(strangers, 3))
        features = add_feature(work, features, _LENGTH + (high - 1) * high // 2 + low)
        features = add_feature(work, features, _DEPTH + face_down * 8 + min(below, 7))
        features = add_feature(work, features, _OFFERS + (lands * 3 + takes) * 2 + (takes_later & rules.bit[head] != 0))
        features = add_feature(work, features, _SUPPLY + surplus * 16 + high)
        features = add_feature(work, features, _SUPPLY + 112 + high - low)
        features = add_feature(work, features, _ROOM + (rows * 4 + min(gaps, 3)) * 2 + node.deals)
        if seat == _ON_A_STRANGER or (rules.fit[board.under[head], head] == BUILT and seat == _ON_ITS_BASE):
            features = add_feature(work, features, _STEP_DOWN + 16 + rules.rank[board.under[head]] - high)
        items = end_item(work, items, features)
        below, strangers = below - 1, strangers + (seat == _ON_A_STRANGER)

    for group in range(rules.foundations):
        lowest_card = group * rules.ranks + 1
        if rules.foundation[lowest_card] == FIRST_FOUNDATION + group:
            top = lowest_card + rules.ranks - 1
            features = add_feature(
                work, features, _SUIT + count(showing & (rules.lower_in_group[top] | rules.bit[top]))
            )
            items = end_item(work, items, features)
    return _describe_table(work, node, items, features)
