"""The moves worth trying from a state.

A move is a step and the cards *brought* into the columns to make room for it, from the foundations or from those of
the stock that are at hand. Such a card can be fetched at any time, and until something needs it as a base it only
takes up room, so every win can be reordered to fetch it at that moment and no sooner.

A move takes two words of a list: its score * 128 + its step, then the cards brought.
"""

from ..bits import as_int, count, lowest
from ..card_sets import Words
from ..jit import inlined, kernel
from .board import AT_HAND, AT_PLACE, IN_TURN, SENT_UP, State, can_be_bared, next_up, reach_of
from .rules import ACES, BASES, EQUIVALENTS, EVERY_DRAW, FROM_HERE_UP, KINGS, RIVALS, SAFE_AFTER, TAKE_BACK

STEP_BITS = 7
STEP_MASK = (1 << STEP_BITS) - 1
OVERFLOW = -1
_HEADROOM = 128
"""Words that listing may fill between two checks."""


@kernel
def list_moves(rules: Words, deal: Words, state: State, prune: bool, moves: Words, first: int) -> int:
    """Put the moves at `first`, and return where they end, or OVERFLOW."""
    unmoved, face_up, stock, up, reach = state
    returnable = up if rules[TAKE_BACK] else 0
    at_hand, drawable = stock & deal[AT_HAND], as_int(0)
    while reach:
        drawable |= 1 << deal[AT_PLACE + lowest(reach)]
        reach &= reach - 1

    if prune:
        spare, landing = at_hand | returnable, unmoved & face_up | drawable
        # A card at hand goes up only together with another that is waiting for it.
        rising = _first_missing(rules, up | at_hand) & (face_up | drawable)
        last = _safe_last_card(rules, deal, state)
        if last:
            rising, landing = last, 0
    else:
        spare, landing = 0, unmoved & face_up | drawable | at_hand | returnable & (~up >> 1 | rules[KINGS])
        rising = next_up(rules, up) & (face_up | drawable | at_hand)

    end = first
    while rising | landing:
        if rising:
            step = lowest(rising) | SENT_UP
            rising &= rising - 1
        else:
            step = lowest(landing)
            landing &= landing - 1
            # A safe card can go up instead, and nothing needs it as a base.
            if prune and not rules[SAFE_AFTER + step] & ~up:
                continue
        # From `done` to `end` are ways to take the step that may still be short of a base. Each is either finished or
        # replaced by one for each base that could be brought.
        moves[end], moves[end + 1] = step, 0
        done, end = end, end + 2
        while done < end:
            brought = moves[end - 1]
            wanted = _bases_wanted(rules, unmoved, face_up, step, brought)
            end -= 2
            if not wanted:
                if prune and step < SENT_UP and unmoved >> step & 1 and _harmless(rules, state, brought | 1 << step):
                    moves[first], moves[first + 1] = step, brought
                    return first + 2
                moves[end], moves[end + 1] = step, moves[done + 1]
                moves[done + 1] = brought
                done, end = done + 2, end + 2
            wanted &= spare & ~brought
            while wanted:
                base = lowest(wanted)
                wanted &= wanted - 1
                moves[end], moves[end + 1] = step, brought | 1 << base | up & rules[FROM_HERE_UP + base]
                end += 2
            if end + _HEADROOM > len(moves):
                return OVERFLOW
    return end


@inlined
def _first_missing(rules: Words, cards: int) -> int:
    """Each foundation's lowest card that is not among `cards`, or else its King."""
    lower = cards & ~rules[KINGS]
    return lower + rules[ACES] & ~lower


@inlined
def _bases_wanted(rules: Words, unmoved: int, face_up: int, step: int, brought: int) -> int:
    """The supports of which one more must be face up before the step can be taken, or 0."""
    card = step & ~SENT_UP
    landing = brought
    if step < SENT_UP:
        landing |= 1 << card
    elif face_up >> card & 1 and not can_be_bared(rules, card, unmoved, face_up | brought):
        return rules[EQUIVALENTS + card]
    built = face_up & ~unmoved | landing
    while landing:
        card = lowest(landing)
        landing &= landing - 1
        if count(built & rules[RIVALS + card]) > count((face_up | brought) & rules[BASES + card]):
            return rules[BASES + card]
    return 0


@inlined
def _harmless(rules: Words, state: State, landing: int) -> bool:
    """True if these cards can never be in the way, because each of their rivals has a base of its own for good.

    That is so of Kings with a floor each, and, where nothing comes back, of a card whose own foundation's next card is
    a face-up base for it: that one cannot go up first.
    """
    face_up, up = state[1] | landing, state[3]
    while landing:
        card = lowest(landing)
        landing &= landing - 1
        rivals, bases = rules[RIVALS + card] & ~(0 if rules[TAKE_BACK] else up), face_up & rules[BASES + card]
        if rules[KINGS] >> card & 1:
            if count(rivals) > count(bases):
                return False
        elif rules[TAKE_BACK] or rivals << 1 & ~bases:
            return False
    return True


@inlined
def _safe_last_card(rules: Words, deal: Words, state: State) -> int:
    """The stock's last card, as a set, if it is safe and drawing through to it puts no other card out of reach.

    Taking it moves no other card's place in the count.
    """
    stock, up, reach = state[2:]
    if not stock & ~deal[AT_HAND]:
        return 0
    place = deal[IN_TURN] - 1
    while not stock >> deal[AT_PLACE + place] & 1:
        place -= 1
    card = deal[AT_PLACE + place]
    if rules[SAFE_AFTER + card] & ~up or reach & ~reach_of(deal, stock, place + 1, rules[EVERY_DRAW]):
        return 0
    return 1 << card
