"""A position as one row of words, and the moves that lead from one row to the next.

A card records the spot that it lies on and the set of all spots from its floor up to itself. "Is it in the same
column?" and "what lies between?" are then single operations, and moving a group is one pass with no branches.
"""

from ..bits import count, lowest
from ..jit import inlined, kernel
from ..spots import FIRST_FLOOR, FLOORS, SPOTS, Words
from .rules import ACES, CARDS, COLUMNS, DRAW, KIN, KINGS, LINK_KEYS, RUNS_LEAVE, STOCK_KEYS

# Where each part of a row starts.
PILE = 0
"""By spot: itself and every spot under it, floor included. Empty for a card in the stock."""
BASE = 64
"""By card: the spot that it lies on, as a set of one. Empty for a card in the stock."""
EXPOSED, HIDDEN, HOME, STOCK, NEXT_DEALT, KEY = range(116, 122)
"""EXPOSED includes empty floors. NEXT_DEALT indexes the layout. KEY is the same for columns in any order."""
BOARD_WORDS = 124

# A move is card << 6 | target, where the target is a spot or this:
UP = 63
DEAL = 63 << 6 | UP


@inlined
def link_key(rules: Words, card: int, spot: int, stock: int) -> int:
    """Floors are interchangeable, except those that the stock has yet to land on."""
    if spot >= FIRST_FLOOR and (not stock or spot >= FIRST_FLOOR + rules[DRAW]):
        spot = SPOTS
    return rules[LINK_KEYS + (card << 6 | spot)]


@inlined
def _put(rules: Words, board: Words, card: int, spot: int) -> None:
    """Lay a card from outside the columns on an exposed spot."""
    board[PILE + card] = board[PILE + spot] | 1 << card
    board[BASE + card] = 1 << spot
    board[EXPOSED] ^= 1 << card | 1 << spot


@kernel
def _rekey(rules: Words, board: Words) -> None:
    key = rules[STOCK_KEYS + count(board[STOCK])]
    cards = rules[CARDS] & ~board[HOME] & ~board[STOCK]
    while cards:
        card = lowest(cards)
        cards &= cards - 1
        key ^= link_key(rules, card, lowest(board[BASE + card]), board[STOCK])
        key ^= rules[LINK_KEYS + 65 * card] * (board[HIDDEN] >> card & 1)
    board[KEY] = key


@kernel
def set_up(rules: Words, layout: bytes, board: Words) -> None:
    """`layout` is each column's face-down count, each column's size, the columns' cards, then the stock's."""
    columns = rules[COLUMNS]
    for word in range(BOARD_WORDS):
        board[word] = 0
    board[HOME] = rules[CARDS]
    index = 2 * columns
    for column in range(columns):
        spot = FIRST_FLOOR + column
        board[PILE + spot] = 1 << spot
        board[EXPOSED] |= 1 << spot
        for height in range(layout[columns + column]):
            card = layout[index] & 63
            _put(rules, board, card, spot)
            board[HOME] ^= 1 << card
            board[HIDDEN] |= (height < layout[column]) << card
            spot = card
            index += 1
    board[NEXT_DEALT] = index
    for later in range(index, len(layout)):
        board[STOCK] |= 1 << layout[later]
    board[HOME] ^= board[STOCK]
    _rekey(rules, board)


@inlined
def _take(rules: Words, board: Words, card: int) -> None:
    """Part a card from its base, which turns up if it was face down."""
    base = board[BASE + card]
    spot = lowest(base)
    board[KEY] ^= link_key(rules, card, spot, board[STOCK])
    board[EXPOSED] |= base
    if board[HIDDEN] & base:
        board[HIDDEN] ^= base
        board[KEY] ^= rules[LINK_KEYS + 65 * spot]


@inlined
def send_up(rules: Words, board: Words, card: int) -> None:
    _take(rules, board, card)
    board[EXPOSED] ^= 1 << card
    board[HOME] |= 1 << card


@inlined
def next_home(rules: Words, home: int) -> int:
    """The cards that the foundations are waiting for."""
    return ((home & ~rules[KINGS]) << 1 | rules[ACES]) & ~home


@inlined
def playable(rules: Words, board: Words) -> int:
    """The cards that may go up."""
    return 0 if rules[RUNS_LEAVE] else next_home(rules, board[HOME]) & board[EXPOSED]


@inlined
def joined(rules: Words, board: Words) -> int:
    """The cards that lie on the next card of their own suit."""
    cards = 0
    for card in range(FIRST_FLOOR):
        cards |= board[BASE + card] & 2 << card
    return cards >> 1 & ~rules[KINGS]


@kernel
def play(rules: Words, layout: bytes, before: Words, move: int, board: Words) -> None:
    """Write the position after a legal move into `board`."""
    card, target = move >> 6 & 63, move & 63
    lifted = shift = 0
    if target != UP:
        lifted = 1 << card
        shift = before[PILE + card] ^ lifted ^ before[PILE + target]
    for word in range(BASE):
        board[word] = before[word] ^ (shift if before[word] & lifted else 0)
    for word in range(BASE, BOARD_WORDS):
        board[word] = before[word]

    if target != UP:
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
                card = layout[board[NEXT_DEALT] + column] & 63
                _put(rules, board, card, top)
                board[STOCK] ^= 1 << card
        board[NEXT_DEALT] += dealt
        _rekey(rules, board)

    aces = board[EXPOSED] & rules[ACES] if rules[RUNS_LEAVE] else 0
    while aces:
        ace = card = lowest(aces)
        aces &= aces - 1
        run = rules[KIN + ace]
        while board[BASE + card] & run & ~board[HIDDEN] == 2 << card:
            card += 1
        if rules[KINGS] >> card & 1:
            for leaving in range(ace, card + 1):
                send_up(rules, board, leaving)
            aces = board[EXPOSED] & rules[ACES]
