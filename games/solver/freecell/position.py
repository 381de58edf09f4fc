"""A position as sets of cards.

A card is the bit 4 * rank + suit, black suits first. Cards only ever land on the run that ends a column, so a column is
that run, as a set, and its *anchor*: the card under the run. Nothing from the anchor down has moved since the start, so
all about it is worked out once, and a move is then found, priced and made in a few instructions.
"""

from typing import Any

import numpy as np

from games.engine.cards import STANDARD

from ..bits import as_int, lowest, mix
from ..general.board import CARD_SHIFT, FIRST_CELL, MOST_COLUMNS, SIZE_SHIFT, TARGET_SHIFT
from ..general.moves import parts_of
from ..jit import inlined, kernel

_SUITS = "CSDH"
_PILE_END = ord("|")
GROUND = 52
PACK = (1 << 52) - 1
ONE_SUIT = PACK // 15

NODE = np.dtype(
    [
        ("runs", np.int64, MOST_COLUMNS),
        ("cells", np.int64),
        ("up", np.int64),
        *((name, np.int32) for name in ("parent", "move", "cost")),
        ("anchors", np.uint8, MOST_COLUMNS),
    ],
    align=True,
)
ANCHOR = np.dtype([(name, np.int64) for name in ("run", "anchor", "cards", "blocked", "tangled", "depth", "lowest")])
"""For a card as an anchor: the run that it ends and that run's anchor; the cards from it down; the cards that would lie
over a lower one of their suit, or over one that they take, if put on it; how many runs it tops; their lowest rank."""

_CODES = np.zeros(128, np.int64)
_CODES[[*STANDARD.ranks.encode(), *_SUITS.encode()]] = [*range(0, 52, 4), *range(4)]


@inlined
def takes(card: int) -> int:
    """The two cards that may be built on this one."""
    return 3 << ((card & 62) ^ 2) >> 4


@inlined
def bases_for(card: int) -> int:
    """The two cards that this one may be built on."""
    return 3 << ((card & 62) ^ 2) + 4


@inlined
def next_up(up: int) -> int:
    return (up << 4 | 15) & ~up & PACK


@inlined
def other_colour_up(up: int) -> int:
    """The cards for which both of the same rank and the other colour are up."""
    both = up & up >> 1
    return (both >> 2 & ONE_SUIT) * 3 | (both & ONE_SUIT) * 12


@inlined
def move_word(source: int, target: int, size: int, card: int) -> int:
    return source | target << TARGET_SHIFT | size << SIZE_SHIFT | card << CARD_SHIFT


@kernel
def set_up(encoded: bytes, columns: int, root: Any, anchors: Any) -> int:
    """Read the position, and return the cells: a byte for each, holding its card plus one."""
    root.cells, root.up, root.cost, anchors[GROUND].lowest = 0, PACK, 0, 13
    for column in range(MOST_COLUMNS):
        root.runs[column], root.anchors[column] = 0, GROUND
    pile, run, anchor, base, cells, index = 0, 0, GROUND, GROUND, 0, 0
    while index < len(encoded):
        if encoded[index] == _PILE_END:
            if pile < columns:
                root.runs[pile], root.anchors[pile] = run, anchor
            pile, run, anchor, base, index = pile + 1, 0, GROUND, GROUND, index + 1
            continue
        card, index = _CODES[encoded[index]] + _CODES[encoded[index + 1]], index + 2
        root.up ^= 1 << card
        if pile >= columns:
            root.cells |= 1 << card
            cells |= card + 1 << 8 * (pile - columns)
            continue
        if run and not takes(as_int(base)) >> card & 1:
            run, anchor = 0, base
        run |= 1 << card
        here, below = anchors[card], anchors[base]
        here.run, here.anchor, here.cards, here.depth = run, anchor, below.cards | 1 << card, anchors[anchor].depth + 1
        here.blocked, here.tangled = below.blocked | ONE_SUIT << card + 4, below.tangled | bases_for(card)
        here.lowest, base = min(below.lowest, card >> 2), card
    return cells


@inlined
def make(node: Any, anchors: Any, move: int) -> None:
    source, target, card = parts_of(move)
    group = 1 << card
    if source == FIRST_CELL:
        node.cells ^= group
    else:
        group = node.runs[source] & (2 << card) - 1
        node.runs[source] ^= group
        if not node.runs[source]:
            under = anchors[node.anchors[source]]
            node.runs[source], node.anchors[source] = under.run, under.anchor if under.run else GROUND
    if target < FIRST_CELL:
        node.runs[target] |= group
    elif target == FIRST_CELL:
        node.cells |= group
    else:
        node.up |= group


@inlined
def showing(node: Any) -> int:
    """The cards that have nothing on them."""
    cards = node.cells
    # These loops cover unused columns too, which are empty: with a fixed length they take a few vector instructions.
    for column in range(MOST_COLUMNS):
        cards |= node.runs[column] & -node.runs[column]
    return cards


@inlined
def source_of(node: Any, card: int) -> int:
    sources = 1 << FIRST_CELL
    for column in range(MOST_COLUMNS):
        sources |= (node.runs[column] >> card & 1) << column
    return lowest(sources)


@inlined
def key_of(node: Any) -> int:
    key = mix(node.up)
    for column in range(MOST_COLUMNS):
        key += mix(node.runs[column] | node.anchors[column] << 56)
    return key


@inlined
def name_cells(line: Any, length: int, cells: int) -> None:
    """The search knows only which cards are in cells. Say which cell each move uses, and drop the card from it."""
    for index in range(length):
        source, target, card = parts_of(line[index])
        word = line[index] & (1 << CARD_SHIFT) - 1
        if source == FIRST_CELL or target == FIRST_CELL:
            cell = 0
            while cells >> 8 * cell & 255 != (card + 1 if source == FIRST_CELL else 0):
                cell += 1
            cells ^= card + 1 << 8 * cell
            word += cell if source == FIRST_CELL else cell << TARGET_SHIFT
        line[index] = word
