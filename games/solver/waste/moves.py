"""The moves worth trying from a state.

A move is a step and the cards *brought* into the columns to make room for it, from the foundations or from a stock
that is drawn one at a time. Such a card can be fetched at any time, and until something needs it as a base it only
takes up room, so every win can be reordered to fetch it at that moment and no sooner.

A move takes two words of a list: its score * 128 + its step, then the cards brought.
"""

from ..jit import inlined, kernel
from ..open_columns.bits import count, lowest, plain, scramble
from ..open_columns.rules import Words
from .board import AT_PLACE, DEPTH, IN_STOCK, SENT_UP, UNDER, State, can_be_bared, reach_of, ready
from .rules import ACES, BASES, BENEATH, CARDS, KINGS, ONWARD, RIVALS, SAFE_AFTER, TAKE_BACK, TAKES, TWINS

STEP_BITS = 7
STEP_MASK = (1 << STEP_BITS) - 1
OVERFLOW = -1

W = 257


@kernel
def list_moves(rules: Words, deal: Words, state: State, draw: int, prune: bool, moves: Words, first: int) -> int:
    """Put the moves at `first`, and return where they end, or OVERFLOW."""
    pinned, face, stock, up, reach = state
    backs = up if rules[TAKE_BACK] else 0
    drawable = stock
    if draw > 1:
        drawable = 0
        while reach:
            drawable |= 1 << deal[AT_PLACE + lowest(reach)]
            reach &= reach - 1

    if not prune:
        spare = plain(0)
        rising = ready(rules, up) & (face | drawable)
        landing = pinned & face | drawable | backs & (~up >> 1 | rules[KINGS])
    elif draw == 1:
        # A stock card goes up only together with a card from a column that is waiting for it.
        spare, rising, landing = stock | backs, _past(rules, up | stock) & face, pinned & face
    else:
        spare, rising, landing = backs, ready(rules, up) & (face | drawable), pinned & face | drawable
        last = _safe_last_card(rules, deal, state, draw)
        if last:
            rising, landing = last, 0

    end = first
    while rising | landing:
        if rising:
            step = lowest(rising) | SENT_UP
            rising &= rising - 1
        else:
            step = lowest(landing)
            landing &= landing - 1
            if prune and not rules[SAFE_AFTER + step] & ~up:
                continue
        moves[end], moves[end + 1] = step, 0
        done, end = end, end + 2
        while done < end:
            brought = moves[end - 1]
            wanted = _bases_wanted(rules, pinned, face, step, brought)
            end -= 2
            if not wanted:
                if prune and step < SENT_UP and pinned >> step & 1 and _harmless(rules, state, brought | 1 << step):
                    moves[first], moves[first + 1] = step, brought
                    return first + 2
                moves[end], moves[end + 1] = step, moves[done + 1]
                moves[done + 1] = brought
                done, end = done + 2, end + 2
            wanted &= spare & ~brought
            while wanted:
                base = lowest(wanted)
                wanted &= wanted - 1
                moves[end], moves[end + 1] = step, brought | 1 << base | up & rules[ONWARD + base]
                end += 2
            if end + 128 > len(moves):
                return OVERFLOW
    return end


@inlined
def _past(rules: Words, cards: int) -> int:
    """Each foundation's lowest card that is not among `cards`, or else its King."""
    lower = cards & ~rules[KINGS]
    return lower + rules[ACES] & ~lower


@inlined
def _bases_wanted(rules: Words, pinned: int, face: int, step: int, brought: int) -> int:
    """The spots of which one more must be face up before the step can be taken, or 0."""
    card = step & ~SENT_UP
    landing = brought
    if step < SENT_UP:
        landing |= 1 << card
    elif face >> card & 1 and not can_be_bared(rules, card, pinned, face | brought):
        return rules[TWINS + card]
    built = face & ~pinned | landing
    while landing:
        card = lowest(landing)
        landing &= landing - 1
        if count(built & rules[RIVALS + card]) > count((face | brought) & rules[BASES + card]):
            return rules[BASES + card]
    return 0


@inlined
def _harmless(rules: Words, state: State, landing: int) -> bool:
    """True if these cards can never be in the way, because each of their rivals has a base of its own for good.

    That is so of Kings with a floor each, and, where nothing comes back, of a card whose own foundation's next card is
    a face-up base for it: that one cannot go up first.
    """
    face, up = state[1] | landing, state[3]
    while landing:
        card = lowest(landing)
        landing &= landing - 1
        rivals, bases = rules[RIVALS + card] & ~(0 if rules[TAKE_BACK] else up), face & rules[BASES + card]
        if rules[KINGS] >> card & 1:
            if count(rivals) > count(bases):
                return False
        elif rules[TAKE_BACK] or rivals << 1 & ~bases:
            return False
    return True


@inlined
def _safe_last_card(rules: Words, deal: Words, state: State, draw: int) -> int:
    """The stock's last card, as a set, if it is safe and drawing through to it puts no other card out of reach.

    Taking it moves no other card's place in the count.
    """
    stock, up, reach = state[2:]
    if not stock:
        return 0
    place = deal[IN_STOCK] - 1
    while not stock >> deal[AT_PLACE + place] & 1:
        place -= 1
    card = deal[AT_PLACE + place]
    if rules[SAFE_AFTER + card] & ~up or reach & ~reach_of(deal, stock, place + 1, draw):
        return 0
    return 1 << card


@kernel
def order(rules: Words, deal: Words, state: State, moves: Words, first: int, end: int, chance: int) -> None:
    """Sort the moves, best last. Unless it is 0, `chance` stirs the order."""
    pinned, face, stock, up, _ = state
    for at in range(first, end, 2):
        step, brought = moves[at], moves[at + 1]
        card = step & ~SENT_UP
        rank = count(rules[BENEATH + card])
        score = -deal[W] * count(brought & stock) - deal[W + 1] * count(brought & up)
        if pinned >> card & 1:
            score += deal[W + 2] + deal[W + 3] * deal[DEPTH + card] + deal[W + 15] * rank
            if not deal[UNDER + card] & rules[CARDS]:
                score += deal[W + 4]
        if step & SENT_UP:
            score += deal[W + 5] - deal[W + 6] * count(rules[SAFE_AFTER + card] & ~up)
            score -= deal[W + 7] * count(rules[BENEATH + card] & stock)
            if stock >> card & 1:
                score += deal[W + 8]
        else:
            landing = brought | 1 << card
            score -= deal[W + 9] * count(landing & rules[KINGS])
            if stock >> card & 1:
                score += deal[W + 10] + deal[W + 16] * rank
                if rules[TAKES + card] & pinned & face:
                    score += deal[W + 11]
            if rules[RIVALS + card] & pinned & ~landing:
                score -= deal[W + 12]
            if rules[BASES + card] & face & card_successor(card):
                score += deal[W + 13]
        if chance:
            chance = scramble(chance)
            score += (chance & 255) * deal[W + 14] >> 8
        scored = score << STEP_BITS | step
        slot = at
        while slot > first and moves[slot - 2] > scored:
            moves[slot], moves[slot + 1] = moves[slot - 2], moves[slot - 1]
            slot -= 2
        moves[slot], moves[slot + 1] = scored, brought


@inlined
def card_successor(card: int) -> int:
    return 2 << card
