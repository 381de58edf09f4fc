"""Which move to try first. This is guesswork, and only ever changes the order."""

from ..bits import count, scramble
from ..card_sets import Words
from ..jit import inlined, kernel
from .board import DEPTH, PLACE, SENT_UP, UNDER, State, next_up
from .moves import STEP_BITS
from .rules import BASES, CARDS, CARRIES, KINGS, LOWER, RIVALS, SAFE_AFTER, TAKES

NOISE = 160
"""The most that randomness adds to a score."""

# Fitted together, to win as many hard draw-three deals as possible in 400 nodes.
BRINGS_FROM_STOCK = -52
BRINGS_BACK = -9
DIGS = 1
DIGS_PER_CARD_UNDER = 11
DIGS_PER_RANK = -8
TURNS_READY_CARD = -16
EMPTIES_FOR_KING = -32
DRAWN_PER_PLACE = -2
RISES_FROM_STOCK = 43
RISES = 50
RISES_PER_CARD_EARLY = -1
RISES_PER_CARD_AT_HAND = 1
RISES_PER_UNMOVED_DEPENDANT = -1
RISES_FOR_ANCHOR = 26
FILLS_GAP = 50
CROWDS_UNMOVED_RIVAL = -97
SHARES_WITH_UNMOVED_RIVAL = 8
LANDS_ON_OWN_GROUP = -10
LANDS_FROM_STOCK = 14
LANDS_FROM_STOCK_PER_RANK = 1
HOLDS_ANCHOR = -7
HOLDS_PER_STOCK_CARD = 9
HOLDS_PER_UNMOVED_CARD = 2


@kernel
def order(rules: Words, deal: Words, state: State, moves: Words, first: int, end: int, bias_seed: int) -> None:
    """Score the moves and sort them, best last.

    Unless it is 0, `bias_seed` seeds a random bias for each step. The bias holds for a whole search, so that a
    tempting mistake is put off at every turn and not just once.
    """
    for at in range(first, end, 2):
        step, brought = moves[at], moves[at + 1]
        score = _score(rules, deal, state, step, brought)
        if bias_seed:
            score += (scramble(bias_seed + step) & 255) * NOISE >> 8
        scored, slot = score << STEP_BITS | step, at
        while slot > first and moves[slot - 2] > scored:
            moves[slot], moves[slot + 1] = moves[slot - 2], moves[slot - 1]
            slot -= 2
        moves[slot], moves[slot + 1] = scored, brought


@inlined
def _score(rules: Words, deal: Words, state: State, step: int, brought: int) -> int:
    unmoved, face_up, stock, up, _ = state
    card = step & ~SENT_UP
    rank = count(rules[LOWER + card])
    is_anchor, is_drawn = unmoved >> card & 1, stock >> card & 1
    score = BRINGS_FROM_STOCK * count(brought & stock) + BRINGS_BACK * count(brought & up)

    if is_anchor:
        score += DIGS + DIGS_PER_CARD_UNDER * deal[DEPTH + card] + DIGS_PER_RANK * rank
        if deal[UNDER + card] & next_up(rules, up):
            score += TURNS_READY_CARD
        if not deal[UNDER + card] & rules[CARDS] and rules[KINGS] & (unmoved & face_up | stock):
            score += EMPTIES_FOR_KING
    if is_drawn:
        score += DRAWN_PER_PLACE * deal[PLACE + card]

    if step & SENT_UP:
        score += (RISES_FROM_STOCK if is_drawn else RISES) + RISES_PER_CARD_EARLY * count(
            rules[SAFE_AFTER + card] & ~up
        )
        score += RISES_PER_CARD_AT_HAND * count(rules[LOWER + card] & stock)
        score += RISES_PER_UNMOVED_DEPENDANT * count(rules[TAKES + card] & unmoved)
        if 2 << card & unmoved & face_up:
            score += RISES_FOR_ANCHOR
        return score

    landing = brought | 1 << card
    score += FILLS_GAP * count(landing & rules[KINGS])
    if rules[RIVALS + card] & unmoved & ~landing:
        score += CROWDS_UNMOVED_RIVAL if count(rules[BASES + card] & face_up) < 2 else SHARES_WITH_UNMOVED_RIVAL
    if rules[BASES + card] & face_up & 2 << card:
        score += LANDS_ON_OWN_GROUP
    if is_drawn:
        score += LANDS_FROM_STOCK + LANDS_FROM_STOCK_PER_RANK * rank
        if rules[TAKES + card] & unmoved & face_up:
            score += HOLDS_ANCHOR
        score += HOLDS_PER_STOCK_CARD * count(rules[TAKES + card] & stock)
        score += HOLDS_PER_UNMOVED_CARD * count(rules[CARRIES + card] & unmoved & face_up)
    return score
