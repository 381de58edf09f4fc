"""The digging game: an easier game whose only question is the order in which the columns are dug out.

Every stock card is at hand. A card counts as up as soon as it and all beneath it have been seen, yet may still serve
as a base, and cards that serve as bases leave again for nothing. What stays hard is that each card that was dug out
and cannot be up needs a base, which needs one in turn unless it is an anchor, and so on up to the floors. Any real win
meets that condition each time that an anchor leaves, so a state that loses this game is lost.
"""

from ..jit import inlined, kernel
from ..open_columns.bits import count, lowest, plain, scramble
from ..open_columns.rules import Words
from ..table import ABSENT, Table, is_full, raise_to, reset, value_of, visit
from .board import UNDER
from .rules import ACES, CARDS, CARRIES, KINGS, LADDERS, TAKE_BACK

TRAIL_WORDS = 4 * 53
_WON = 1


@kernel
def can_dig_out(
    rules: Words, deal: Words, pinned: int, face: int, stock: int, up: int, trail: Words, table: Table
) -> tuple[bool, int]:
    """Whether the digging game is won, and the states searched. The table keeps every answer for later calls."""
    spent = 0 if rules[TAKE_BACK] else up
    shown = face | stock | up
    top, nodes = 0, 0
    while True:
        counted_up = _counted_up(rules, shown)
        key = scramble(~(pinned | stock & ~counted_up)) + spent
        known = value_of(table, key)
        if known == _WON or not pinned & ~shown:
            for at in range(0, top, 4):
                raise_to(table, trail[at + 3], plain(_WON))
            return True, nodes
        if known == ABSENT:
            if is_full(table):
                reset(table)
                return True, nodes
            visit(table, key)
            nodes += 1
            trail[top], trail[top + 1], trail[top + 2], trail[top + 3] = pinned, shown, pinned & shown, key
            anchors = pinned & shown & counted_up
            while anchors:
                # With nothing left that it could carry, an anchor is worth nothing where it is.
                if not rules[CARRIES + lowest(anchors)] & ~counted_up:
                    trail[top + 2] = anchors & -anchors
                anchors &= anchors - 1
            top += 4

        while True:
            if not top:
                return False, nodes
            pinned, shown, untried = trail[top - 4], trail[top - 3], trail[top - 2]
            if not untried:
                top -= 4
                continue
            anchor = lowest(untried)
            trail[top - 2] = untried & untried - 1
            pinned ^= 1 << anchor
            loose = shown & ~pinned & ~spent
            if _has_room(rules, shown & pinned, loose, loose & ~stock & ~_counted_up(rules, shown)):
                shown |= deal[UNDER + anchor]
                break


@inlined
def _counted_up(rules: Words, shown: int) -> int:
    lower = shown & rules[CARDS] & ~rules[KINGS]
    lower &= ~(lower + rules[ACES])
    return lower | lower << 1 & rules[KINGS] & shown


@inlined
def _has_room(rules: Words, anchors: int, loose: int, built: int) -> bool:
    """True if all of `built` can be built at once, with the help of other `loose` cards and floors."""
    kings = fewest = 0
    rung = LADDERS
    while rules[rung]:
        twins = rules[rung]
        fewest = max(count(built & twins), fewest - count(anchors & twins))
        if fewest > count(loose & twins):
            return False
        if twins & rules[KINGS]:
            kings, fewest = kings + fewest, 0
        rung += 1
    return kings <= count(loose & ~rules[CARDS])
