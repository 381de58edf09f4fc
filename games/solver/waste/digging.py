"""The digging game: an easier game whose only question is the order in which the columns are dug out.

Every stock card is at hand. A card counts as up as soon as it and all beneath it have been seen, yet may still serve
as a base, and cards that serve as bases leave again for nothing. What stays hard is that each card that was dug out
and cannot be up needs a base, which needs one too unless it is an anchor, and so on up to the floors. Any real win
meets that condition each time that an anchor leaves, so a state that loses this game is lost.
"""

from ..bits import as_int, count, lowest
from ..card_sets import FIRST_FLOOR, Words
from ..hash_table import ABSENT, HashTable, is_full, raise_to, value_of, visit
from ..jit import inlined, kernel
from .board import UNDER, State
from .rules import ACES, CARDS, CARRIES, KINGS, RANK_CHAINS, TAKE_BACK

_UNMOVED, _SHOWN, _UNTRIED, _FRAME_WORDS = range(4)
TRAIL_WORDS = _FRAME_WORDS * FIRST_FLOOR
_WON = 1


@kernel
def can_dig_out(
    rules: Words, deal: Words, start: State, state: State, trail: Words, visited: HashTable
) -> tuple[bool, int]:
    """False if the digging game is lost from `state`. Also returns the nodes searched.

    The stock and the foundations are taken as they were at the `start`, which only makes the game easier. The answer
    then depends on the unmoved cards alone, and the hash table keeps it for later calls.
    """
    stock, spent = start[2], 0 if rules[TAKE_BACK] else start[3]
    unmoved, shown = state[0], state[1] | state[2] | state[3]
    end = nodes = 0
    while True:
        known = value_of(visited, unmoved)
        if known == _WON or not unmoved & ~shown or (known == ABSENT and is_full(visited)):
            for frame in range(0, end, _FRAME_WORDS):
                raise_to(visited, trail[frame + _UNMOVED], as_int(_WON))
            return True, nodes
        if known == ABSENT:
            visit(visited, unmoved)
            nodes += 1
            trail[end + _UNMOVED], trail[end + _SHOWN] = unmoved, shown
            trail[end + _UNTRIED] = _worth_trying(rules, unmoved & shown, _counted_up(rules, shown))
            end += _FRAME_WORDS

        while True:
            if not end:
                return False, nodes
            frame = end - _FRAME_WORDS
            untried = trail[frame + _UNTRIED]
            if not untried:
                end = frame
                continue
            anchor = lowest(untried)
            trail[frame + _UNTRIED] = untried & untried - 1
            unmoved, shown = trail[frame + _UNMOVED] ^ 1 << anchor, trail[frame + _SHOWN]
            loose = shown & ~unmoved & ~spent
            if _has_room(rules, shown & unmoved, loose, loose & ~stock & ~_counted_up(rules, shown)):
                shown |= deal[UNDER + anchor]
                break


@inlined
def _worth_trying(rules: Words, anchors: int, counted_up: int) -> int:
    """The anchors to try moving. If one counts as up, with all that it could carry, it is of no use and goes first."""
    idle = anchors & counted_up
    while idle:
        if not rules[CARRIES + lowest(idle)] & ~counted_up:
            return idle & -idle
        idle &= idle - 1
    return anchors


@inlined
def _counted_up(rules: Words, shown: int) -> int:
    """The shown cards whose foundation's lower cards are all shown. Adding the Aces' bits carries through those."""
    lower = shown & rules[CARDS] & ~rules[KINGS]
    lower &= ~(lower + rules[ACES])
    return lower | lower << 1 & rules[KINGS] & shown


@inlined
def _has_room(rules: Words, anchors: int, loose: int, built: int) -> bool:
    """True if all of `built` can be built at once, with the help of other `loose` cards and floors."""
    kings = fewest = 0
    link = RANK_CHAINS
    while rules[link]:
        equivalents = rules[link]
        fewest = max(count(built & equivalents), fewest - count(anchors & equivalents))
        if fewest > count(loose & equivalents):
            return False
        if equivalents & rules[KINGS]:
            kings, fewest = kings + fewest, 0
        link += 1
    return kings <= count(loose & ~rules[CARDS])
