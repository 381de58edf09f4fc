"""Turns the search's steps into real moves: it adds the draws and the hops, and reorders steps to save draws."""

from functools import cache

from games.engine import DRAW, Move
from games.engine.notation import COLUMN, FOUNDATION, WASTE

from ..bits import as_int, count, lowest
from ..card_sets import FIRST_FLOOR, Words
from ..jit import inlined, kernel
from .board import PLACE, SENT_UP, UNDER, State, Steps, set_up
from .rules import ACES, BASES, DRAW_SIZE, EQUIVALENTS, FROM_HERE_UP, LOWER

# Where each part of the working array starts. These are by support.
_ON, _UNDER, _COLUMN, _LAST_STEP = range(0, 256, 64)
_TOUCHES = 256
"""Two words a step: the supports that it frees or fills, then the foundation cards and stock order it affects."""
_DRAW_ORDER = 1 << FIRST_FLOOR
_NOTHING = -1
_TAKEN = 255

# An entry of the line has a byte each for its draws, its source, its target and its size. Lower piles are columns.
_WASTE, _FOUNDATIONS = 16, 17


@cache
def moves_of(entry: int) -> tuple[Move, ...]:
    draws, source, target, size = entry.to_bytes(4)
    origin = (COLUMN, source) if source < _WASTE else (WASTE, 0)
    if source >= _FOUNDATIONS:
        origin = FOUNDATION, source - _FOUNDATIONS
    move = Move(*origin, FOUNDATION) if target == _FOUNDATIONS else Move(*origin, COLUMN, target, size)
    return *[DRAW] * draws, move


@kernel
def write_line(rules: Words, encoded: bytes, deal: Words, steps: Steps, work: Words, line: Words) -> int:
    """Turn the steps into entries of `line`, and return how many.

    Steps that touch nothing in common may change places, so the next one taken is whichever needs the fewest draws.
    """
    start = set_up(rules, encoded, as_int(0), deal)
    stock = start[2]
    _note_touches(rules, deal, start, steps, work)
    bare = _lay_out(encoded, work)
    draw = rules[DRAW_SIZE]
    drawn, places = as_int(encoded[1]), (1 << count(stock)) - 1
    first = length = 0
    while True:
        while first < len(steps) and steps[first] == _TAKEN:
            first += 1
        chosen, fewest, rooms, orders = _NOTHING, 0, 0, 0
        for at in range(first, len(steps)):
            if steps[at] == _TAKEN:
                continue
            if not (work[_TOUCHES + 2 * at] & rooms or work[_TOUCHES + 2 * at + 1] & orders):
                card = steps[at] & ~SENT_UP
                draws = _draws_to(deal[PLACE + card], places, drawn, draw) if stock >> card & 1 else 0
                if chosen == _NOTHING or draws < fewest:
                    chosen, fewest = at, draws
                if not draws:
                    break
            rooms, orders = rooms | work[_TOUCHES + 2 * at], orders | work[_TOUCHES + 2 * at + 1]
        if chosen == _NOTHING:
            return length

        card, rises = steps[chosen] & ~SENT_UP, steps[chosen] >= SENT_UP
        steps[chosen] = _TAKEN
        if stock >> card & 1:
            place = 1 << deal[PLACE + card]
            stock, places, drawn = stock ^ 1 << card, places ^ place, count(places & place - 1)
            source = _WASTE
        elif work[_UNDER + card] == _NOTHING:
            source = _FOUNDATIONS + count(rules[ACES] & (2 << card) - 1) - 1
        else:
            source = work[_COLUMN + card]
            if rises and work[_ON + card] != _NOTHING:
                bare, entry = _shift(rules, work, bare, work[_ON + card], source, not rises)
                line[length] = entry
                length += 1
        bare, entry = _shift(rules, work, bare, card, source, rises)
        line[length] = fewest << 24 | entry
        length += 1


@inlined
def _note_touches(rules: Words, deal: Words, start: State, steps: Steps, work: Words) -> None:
    """Note what each step affects, and drop each trip to a foundation and back that nothing made use of."""
    unmoved, _, stock, up, _ = start
    order_matters = rules[DRAW_SIZE] > 1
    was_built = 0
    for at in range(len(steps)):
        card, rises = steps[at] & ~SENT_UP, steps[at] >= SENT_UP
        bit, group = 1 << card, rules[LOWER + card] | rules[FROM_HERE_UP + card]
        rooms = 0 if rises and stock & bit else rules[BASES + card] | rules[EQUIVALENTS + card]
        if unmoved & bit:
            turned = lowest(deal[UNDER + card])
            rooms |= rules[EQUIVALENTS + turned] if turned < FIRST_FLOOR else 1 << turned
        orders = (group if rises or up & bit else 0) | (_DRAW_ORDER if order_matters and stock & bit else 0)
        work[_TOUCHES + 2 * at], work[_TOUCHES + 2 * at + 1], work[_LAST_STEP + card] = rooms, orders, at

        if up & was_built & bit:
            for earlier in range(at - 1, -1, -1):
                met = work[_TOUCHES + 2 * earlier] & rules[BASES + card] or work[_TOUCHES + 2 * earlier + 1] & group
                if met and steps[earlier] != _TAKEN:
                    if steps[earlier] == card | SENT_UP:
                        steps[earlier] = steps[at] = _TAKEN
                    break
        if rises and not (unmoved | stock) & bit:
            was_built |= bit
        unmoved, stock, up = unmoved & ~bit, stock & ~bit, up | bit if rises else up & ~bit


@inlined
def _lay_out(encoded: bytes, work: Words) -> int:
    """Link the cards of the columns. Returns the supports with nothing on them."""
    for at in range(_COLUMN):
        work[at] = _NOTHING
    columns = as_int(encoded[0])
    bare, at = 0, 2 + 2 * columns
    for column in range(columns):
        top = FIRST_FLOOR + column
        work[_COLUMN + top], work[_LAST_STEP + top] = column, 0
        for _ in range(encoded[2 + columns + column]):
            card = as_int(encoded[at])
            work[_ON + top], work[_UNDER + card], work[_COLUMN + card] = card, top, column
            top, at = card, at + 1
        bare |= 1 << top
    return bare


@inlined
def _draws_to(place: int, places: int, drawn: int, draw: int) -> int:
    wanted, size = count(places & (2 << place) - 1), count(places)
    if wanted >= drawn and (wanted == size or (wanted - drawn) % draw == 0):
        return (wanted - drawn + draw - 1) // draw
    return (size - drawn + draw - 1) // draw + 1 + (wanted + draw - 1) // draw


@kernel
def _shift(rules: Words, work: Words, bare: int, card: int, source: int, rises: bool) -> tuple[int, int]:
    """Move the card with its run. Returns the bare supports, and the entry without its draws.

    Of the bare bases it takes the one that stays longest, which saves hops.
    """
    bases, under = bare & rules[BASES + card], work[_UNDER + card]
    if under != _NOTHING:
        work[_ON + under], work[_UNDER + card] = _NOTHING, _NOTHING
        bare |= 1 << under
    if rises:
        return bare & ~(1 << card), source << 16 | _FOUNDATIONS << 8 | 1
    base = lowest(bases)
    while bases:
        if work[_LAST_STEP + lowest(bases)] > work[_LAST_STEP + base]:
            base = lowest(bases)
        bases &= bases - 1
    work[_ON + base], work[_UNDER + card] = card, base
    if work[_ON + card] == _NOTHING:
        bare |= 1 << card
    size = 0
    while card != _NOTHING:
        work[_COLUMN + card] = work[_COLUMN + base]
        card, size = work[_ON + card], size + 1
    return bare ^ 1 << base, source << 16 | work[_COLUMN + base] << 8 | size
