"""A position as one row of 64-bit words, and the moves that lead from one row to the next.

A card records the support that it lies on and the set of all supports from its floor up to itself. "Is it in the same
column?" and "what lies between?" are then single operations, and moving a group is one pass with no branches.
"""

from ..bits import count, lowest
from ..card_sets import FIRST_FLOOR, FLOORS, SUPPORTS, Words
from ..jit import inlined, kernel
from .rules import ACES, CARDS, COLUMNS, DRAW, KINGS, LINK_KEYS, RUNS_LEAVE, SAME_GROUP, STOCK_KEYS

# Where each part of a row starts.
PILE = 0
"""By support: itself and every support under it, floor included. Empty for a card in the stock."""
BASE = 64
"""By card: the support that it lies on, as a set of one. Empty for a card in the stock."""
EXPOSED, HIDDEN, UP, STOCK, NEXT_DEALT, KEY = range(116, 122)
"""EXPOSED includes empty floors. NEXT_DEALT is an index into `encoded`. KEY is the same for columns in any order."""
BOARD_WORDS = 124

# A move is card << 6 | target, where the target is a support or this:
TO_FOUNDATION = 63
DEAL = 63 << 6 | TO_FOUNDATION


@inlined
def link_key(rules: Words, card: int, support: int, stock: int) -> int:
    """Floors are interchangeable, except those that the stock has yet to land on."""
    if support >= FIRST_FLOOR and (not stock or support >= FIRST_FLOOR + rules[DRAW]):
        support = SUPPORTS
    return rules[LINK_KEYS + (card << 6 | support)]


@inlined
def _put(rules: Words, board: Words, card: int, support: int) -> None:
    """Lay a card from outside the columns on an exposed support."""
    board[PILE + card] = board[PILE + support] | 1 << card
    board[BASE + card] = 1 << support
    board[EXPOSED] ^= 1 << card | 1 << support


@kernel
def _rekey(rules: Words, board: Words) -> None:
    key = rules[STOCK_KEYS + count(board[STOCK])]
    cards = rules[CARDS] & ~board[UP] & ~board[STOCK]
    while cards:
        card = lowest(cards)
        cards &= cards - 1
        key ^= link_key(rules, card, lowest(board[BASE + card]), board[STOCK])
        key ^= rules[LINK_KEYS + 65 * card] * (board[HIDDEN] >> card & 1)
    board[KEY] = key


@kernel
def set_up(rules: Words, encoded: bytes, board: Words) -> None:
    """`encoded` is each column's face-down count, each column's size, the columns' cards, then the stock's."""
    columns = rules[COLUMNS]
    for word in range(BOARD_WORDS):
        board[word] = 0
    board[UP] = rules[CARDS]
    index = 2 * columns
    for column in range(columns):
        support = FIRST_FLOOR + column
        board[PILE + support] = 1 << support
        board[EXPOSED] |= 1 << support
        for height in range(encoded[columns + column]):
            card = encoded[index] & 63
            _put(rules, board, card, support)
            board[UP] ^= 1 << card
            board[HIDDEN] |= (height < encoded[column]) << card
            support = card
            index += 1
    board[NEXT_DEALT] = index
    for later in range(index, len(encoded)):
        board[STOCK] |= 1 << encoded[later]
    board[UP] ^= board[STOCK]
    _rekey(rules, board)


@inlined
def _take(rules: Words, board: Words, card: int) -> None:
    """Part a card from its base, which turns up if it was face down."""
    base = board[BASE + card]
    support = lowest(base)
    board[KEY] ^= link_key(rules, card, support, board[STOCK])
    board[EXPOSED] |= base
    if board[HIDDEN] & base:
        board[HIDDEN] ^= base
        board[KEY] ^= rules[LINK_KEYS + 65 * support]


@inlined
def send_up(rules: Words, board: Words, card: int) -> None:
    _take(rules, board, card)
    board[EXPOSED] ^= 1 << card
    board[UP] |= 1 << card


@inlined
def next_up(rules: Words, up: int) -> int:
    """The cards that the foundations are waiting for."""
    return ((up & ~rules[KINGS]) << 1 | rules[ACES]) & ~up


@inlined
def playable(rules: Words, board: Words) -> int:
    """The cards that may go up."""
    return 0 if rules[RUNS_LEAVE] else next_up(rules, board[UP]) & board[EXPOSED]


@inlined
def joined(rules: Words, board: Words) -> int:
    """The cards that lie on the next card of their own suit."""
    cards = 0
    for card in range(FIRST_FLOOR):
        cards |= board[BASE + card] & 2 << card
    return cards >> 1 & ~rules[KINGS]


@kernel
def play(rules: Words, encoded: bytes, before: Words, move: int, board: Words) -> None:
    """Write the position after a legal move into `board`."""
    card, target = move >> 6 & 63, move & 63
    lifted = shift = 0
    if target != TO_FOUNDATION:
        lifted = 1 << card
        shift = before[PILE + card] ^ lifted ^ before[PILE + target]
    for word in range(BASE):
        board[word] = before[word] ^ (shift if before[word] & lifted else 0)
    for word in range(BASE, BOARD_WORDS):
        board[word] = before[word]

    if target != TO_FOUNDATION:
        _take(rules, board, card)
        board[BASE + card] = 1 << target
        board[EXPOSED] ^= 1 << target
        board[KEY] ^= link_key(rules, card, target, board[STOCK])
    elif move != DEAL:
        send_up(rules, board, card)
    else:
        dealt, tops = min(rules[DRAW], count(board[STOCK])), board[EXPOSED]
        while tops:
            top = lowest(tops)
            tops &= tops - 1
            column = lowest(board[PILE + top] & FLOORS) - FIRST_FLOOR
            if column < dealt:
                card = encoded[board[NEXT_DEALT] + column] & 63
                _put(rules, board, card, top)
                board[STOCK] ^= 1 << card
        board[NEXT_DEALT] += dealt
        _rekey(rules, board)

    aces = board[EXPOSED] & rules[ACES] if rules[RUNS_LEAVE] else 0
    while aces:
        ace = card = lowest(aces)
        aces &= aces - 1
        run = rules[SAME_GROUP + ace]
        while board[BASE + card] & run & ~board[HIDDEN] == 2 << card:
            card += 1
        if rules[KINGS] >> card & 1:
            for leaving in range(ace, card + 1):
                send_up(rules, board, leaving)
            aces = board[EXPOSED] & rules[ACES]
