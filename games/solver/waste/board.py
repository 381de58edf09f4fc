"""The search's state, and the steps that change it.

*Equivalents* take the same cards, like the two red Nines, and *rivals* need the same bases, like the two black Eights.
A run may hop between equivalents at will, so the state forgets which one it lies on. All that matters is that no more
rivals are built than their bases are face up: with a base to spare, any rival can land, or any base can go up.

A face-up card is an *anchor* while it is still on the support where the search found it, and *built* once it has moved.
Stock cards that can be had at any time, as in draw one, are *at hand*. The others are drawn *in turn*. A state is:

    unmoved  the face-down cards and the anchors
    face_up  the face-up cards in columns, and the floors with no unmoved card on them
    stock    the cards in the stock and the waste
    up       the cards on the foundations
    reach    the places, among those drawn in turn, that drawing alone can bring to the top of the waste
"""

import numpy as np
from numpy.typing import NDArray

from ..bits import as_int, count, lowest
from ..card_sets import FIRST_FLOOR, Words
from ..jit import inlined, kernel
from .rules import ACES, BASES, CARDS, EQUIVALENTS, EVERY_DRAW, LOWER, SAFE_AFTER, TAKE_BACK, TAKES

State = tuple[int, int, int, int, int]
Steps = NDArray[np.uint8]

# Where each part of a deal's array starts.
UNDER = 0
"""By unmoved card: the support under it, as a set."""
DEPTH = 64
"""By unmoved card: how many cards are under it."""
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
def set_up(rules: Words, encoded: bytes, in_turn: int, deal: Words) -> State:
    """Fill in `deal`, and return the first state.

    `encoded` holds the number of columns and of cards in the waste, each column's face-down cards and then its size,
    and the cards of the columns, the waste and the stock.
    """
    columns = as_int(encoded[0])
    unmoved = face_up = stock = as_int(0)
    at = 2 + 2 * columns
    for column in range(columns):
        hidden, under = encoded[2 + column], 1 << FIRST_FLOOR + column
        face_up |= under
        for height in range(encoded[2 + columns + column]):
            card = as_int(encoded[at])
            at += 1
            if height <= hidden and (hidden or not rules[BASES + card] & under):
                deal[UNDER + card], deal[DEPTH + card] = under, height
                unmoved |= 1 << card
                face_up ^= under
            under = 1 << card
            face_up |= under
    in_turn = min(in_turn, len(encoded) - at)
    deal[IN_TURN], deal[AT_HAND] = in_turn, 0
    for place in range(len(encoded) - at):
        card = as_int(encoded[at + place])
        deal[AT_PLACE + place], deal[PLACE + card] = card, place
        stock |= 1 << card
        if place >= in_turn:
            deal[AT_HAND] |= 1 << card
    reach = reach_of(deal, stock, as_int(encoded[1]), rules[EVERY_DRAW])
    return unmoved, face_up, stock, rules[CARDS] & ~(unmoved | face_up | stock), reach


@inlined
def reach_of(deal: Words, stock: int, first_undrawn: int, every_draw: int) -> int:
    """The places that draws can show: the waste's top, each draw's top card in this pass or the next, and the last."""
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
def next_up(rules: Words, up: int) -> int:
    """The cards that the foundations are waiting for."""
    return (up << 1 | rules[ACES]) & ~up & rules[CARDS]


@inlined
def can_be_bared(rules: Words, card: int, unmoved: int, face_up: int) -> bool:
    """True if the card's equivalents can hold all the runs that lie on it or them."""
    return count(face_up & rules[EQUIVALENTS + card]) > count(face_up & ~unmoved & rules[TAKES + card])


@inlined
def play(
    rules: Words, deal: Words, state: State, step: int, brought: int, steps: Steps, played: int
) -> tuple[State, int]:
    """Build the `brought` cards, highest first, then take the step. Both are added to the first `played` steps."""
    unmoved, face_up, stock, up, reach = state
    stock, up = stock & ~brought, up & ~brought
    face_up |= brought
    while brought:
        highest = lowest(brought)
        rest = brought & brought - 1
        while rest:
            if count(rules[LOWER + lowest(rest)]) > count(rules[LOWER + highest]):
                highest = lowest(rest)
            rest &= rest - 1
        brought ^= 1 << highest
        steps[played] = highest
        played += 1

    card = step & ~SENT_UP
    bit = 1 << card
    if step & SENT_UP:
        lower = rules[LOWER + card] & stock
        stock, up, face_up = stock ^ lower, up | lower | bit, face_up & ~bit
        while lower:
            steps[played] = lowest(lower) | SENT_UP
            played += 1
            lower &= lower - 1
    else:
        up, face_up = up & ~bit, face_up | bit
    steps[played] = step
    if unmoved & bit:
        unmoved, face_up = unmoved ^ bit, face_up | deal[UNDER + card]
    elif stock & bit:
        stock ^= bit
        if not deal[AT_HAND] & bit:
            reach = reach_of(deal, stock, deal[PLACE + card], rules[EVERY_DRAW])
    return (unmoved, face_up, stock, up, reach), played + 1


@inlined
def send_up_safe_cards(rules: Words, deal: Words, state: State, steps: Steps, played: int) -> tuple[State, int]:
    """Send up every card whose going cannot lose a win.

    A card is safe once its SAFE_AFTER set is up: whatever could be built on it can then go up instead, so no line needs
    it in a column. A built card that may be taken back is sent up anyway, since that can be undone when it is wanted.
    """
    unmoved, face_up, stock, up, reach = state
    at_hand = stock & deal[AT_HAND]
    waiting = next_up(rules, up) & (face_up | at_hand)
    while waiting:
        card = lowest(waiting)
        bit = 1 << card
        waiting ^= bit
        is_safe = not rules[SAFE_AFTER + card] & ~up
        if stock & bit:
            goes = is_safe
        else:
            goes = (is_safe or (rules[TAKE_BACK] != 0 and not unmoved & bit)) and can_be_bared(
                rules, card, unmoved, face_up
            )
        if goes:
            if unmoved & bit:
                face_up |= deal[UNDER + card]
            unmoved, face_up, stock, up = unmoved & ~bit, face_up & ~bit, stock & ~bit, up | bit
            steps[played] = card | SENT_UP
            played += 1
            waiting = next_up(rules, up) & (face_up | at_hand)
    return (unmoved, face_up, stock, up, reach), played
