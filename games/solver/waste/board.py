"""The search's state, which forgets which twin a run lies on, and the steps that change it.

A face-up card is either an *anchor*, still on the spot where the search found it, or *built* on one of its bases. Runs
may hop between twins at will, so all that matters is that no set of rivals has more cards built than bases face up:
with one base to spare, any rival can land, or any one of those bases can be laid bare and sent up.

A state is five words:

    pinned   the face-down cards and the anchors
    face     the face-up cards in columns, and the floors with nothing pinned on them
    stock    the cards in the stock and the waste
    up       the cards on the foundations
    reach    the places, among those drawn in turn, that drawing alone can bring to the top of the waste
"""

import numpy as np
from numpy.typing import NDArray

from ..bits import as_int, count, lowest
from ..jit import inlined, kernel
from ..spots import FIRST_FLOOR, Words
from .rules import ACES, BASES, BENEATH, CARDS, EVERY_DRAW, SAFE_AFTER, TAKE_BACK, TAKES, TWINS

State = tuple[int, int, int, int, int]
Steps = NDArray[np.uint8]

# Where each part of a deal's array starts.
UNDER = 0
"""By pinned card: the spot under it, as a set."""
DEPTH = 64
"""By pinned card: how many cards are under it."""
PLACE = 128
"""By stock card: its place, from the bottom of the waste to the end of the stock."""
AT_PLACE = 192
"""By place: its card."""
IN_TURN = 224
"""How many of the stock's first places must be drawn in turn."""
AT_HAND = 225
"""The cards in its other places, which can be had at any time."""
DEAL_WORDS = 226

SENT_UP = 64
"""A step is a card's number, plus this if the card goes to its foundation and is not built."""


@kernel
def set_up(rules: Words, layout: bytes, in_turn: int, deal: Words) -> State:
    """Fill in `deal`, and return the first state.

    The layout holds the number of columns and of cards in the waste, each column's face-down cards and then its size,
    and the cards of the columns, the waste and the stock.
    """
    columns = as_int(layout[0])
    pinned = face = stock = as_int(0)
    at = 2 + 2 * columns
    for column in range(columns):
        hidden, under = layout[2 + column], 1 << FIRST_FLOOR + column
        face |= under
        for height in range(layout[2 + columns + column]):
            card = as_int(layout[at])
            at += 1
            if height <= hidden and (hidden or not rules[BASES + card] & under):
                deal[UNDER + card], deal[DEPTH + card] = under, height
                pinned |= 1 << card
                face ^= under
            under = 1 << card
            face |= under
    in_turn = min(in_turn, len(layout) - at)
    deal[IN_TURN], deal[AT_HAND] = in_turn, 0
    for place in range(len(layout) - at):
        card = as_int(layout[at + place])
        deal[AT_PLACE + place], deal[PLACE + card] = card, place
        stock |= 1 << card
        if place >= in_turn:
            deal[AT_HAND] |= 1 << card
    reach = reach_of(deal, stock, as_int(layout[1]), rules[EVERY_DRAW])
    return pinned, face, stock, rules[CARDS] & ~(pinned | face | stock), reach


@inlined
def reach_of(deal: Words, stock: int, first_undrawn: int, every_draw: int) -> int:
    """The places of the waste's top, the card shown by each draw from there or the start, and the last."""
    places = as_int(0)
    for place in range(deal[IN_TURN]):
        places |= (stock >> deal[AT_PLACE + place] & 1) << place
    drawn = count(places & (1 << first_undrawn) - 1)
    picks = every_draw << drawn >> 1 | every_draw >> 1 | 1 << count(places) >> 1
    reach = as_int(0)
    while places:
        reach |= places & -places & -(picks & 1)
        places, picks = places & places - 1, picks >> 1
    return reach


@inlined
def ready(rules: Words, up: int) -> int:
    """The cards that the foundations are waiting for."""
    return (up << 1 | rules[ACES]) & ~up & rules[CARDS]


@inlined
def can_be_bared(rules: Words, card: int, pinned: int, face: int) -> bool:
    """True if the card's twins can hold all the runs that lie on it or them."""
    return count(face & rules[TWINS + card]) > count(face & ~pinned & rules[TAKES + card])


@inlined
def play(
    rules: Words, deal: Words, state: State, step: int, brought: int, steps: Steps, played: int
) -> tuple[State, int]:
    """Build the `brought` cards, highest first, then take the step. Both are added to the first `played` steps."""
    pinned, face, stock, up, reach = state
    stock, up = stock & ~brought, up & ~brought
    face |= brought
    while brought:
        highest = lowest(brought)
        rest = brought & brought - 1
        while rest:
            if count(rules[BENEATH + lowest(rest)]) > count(rules[BENEATH + highest]):
                highest = lowest(rest)
            rest &= rest - 1
        brought ^= 1 << highest
        steps[played] = highest
        played += 1

    card = step & ~SENT_UP
    bit = 1 << card
    if step & SENT_UP:
        beneath = rules[BENEATH + card] & stock
        stock, up, face = stock ^ beneath, up | beneath | bit, face & ~bit
        while beneath:
            steps[played] = lowest(beneath) | SENT_UP
            played += 1
            beneath &= beneath - 1
    else:
        up, face = up & ~bit, face | bit
    steps[played] = step
    if pinned & bit:
        pinned, face = pinned ^ bit, face | deal[UNDER + card]
    elif stock & bit:
        stock ^= bit
        if not deal[AT_HAND] & bit:
            reach = reach_of(deal, stock, deal[PLACE + card], rules[EVERY_DRAW])
    return (pinned, face, stock, up, reach), played + 1


@inlined
def tidy(rules: Words, deal: Words, state: State, steps: Steps, played: int) -> tuple[State, int]:
    """Send up every card whose going cannot lose a win.

    A card is safe once its SAFE_AFTER set is up: whatever could be built on it can then go up instead, so no line needs
    it in a column. A built card that may be taken back is sent up anyway, since that can be undone when it is wanted.
    """
    pinned, face, stock, up, reach = state
    at_hand = stock & deal[AT_HAND]
    waiting = ready(rules, up) & (face | at_hand)
    while waiting:
        card = lowest(waiting)
        bit = 1 << card
        waiting ^= bit
        is_safe = not rules[SAFE_AFTER + card] & ~up
        if stock & bit:
            goes = is_safe
        else:
            goes = (is_safe or (rules[TAKE_BACK] != 0 and not pinned & bit)) and can_be_bared(rules, card, pinned, face)
        if goes:
            if pinned & bit:
                face |= deal[UNDER + card]
            pinned, face, stock, up = pinned & ~bit, face & ~bit, stock & ~bit, up | bit
            steps[played] = card | SENT_UP
            played += 1
            waiting = ready(rules, up) & (face | at_hand)
    return (pinned, face, stock, up, reach), played
