"""Proves a position lost by searching an easier game that counts places and does not say which card is on which.

*Equivalents* are supports that take the same cards: both red Sevens in Yukon, or all the floors. The counting game
records only which cards have *left* the support that they started on, and which are up. A card that starts built on a
face-up card has left already. Two red Sevens have a place to spare while more of them are bared, and not up, than there
are black Sixes that have left and are not up. Lifting a Six needs a place to spare, and so does sending up a Seven.

Only some equivalents are *counted*. The rest have room for everything once one is bared, so moves that use them cost
nothing and are made at once. A lost deal is usually lost for want of a few places, and then this game is tiny.

It cannot lose a win. Copy each move of a real line unless it has been made already, and ignore hops between
equivalents. The copy has then always bared and sent up as much as the real line, and used no more counted places, so
the next real move can be copied too. This needs a game with foundations, no stock, and gaps that take only Kings.
"""

from ..bits import as_int, count, lowest, scramble
from ..card_sets import FIRST_FLOOR, SUPPORTS, Words
from ..clock import POLL_NODES, cpu_seconds
from ..hash_table import ABSENT, HashTable, is_full, reset, value_of, visit
from ..jit import inlined, kernel
from .board import BASE, EXPOSED, HIDDEN, PILE, UP, next_up
from .moves import LOST, UNDECIDED
from .rules import CARDS, EQUIVALENTS, LANDS, TAKES

WON = 0
ATTEMPT_NODES = 100

# A row of the search. WANTED is every card that a bared support takes. LIFTS and UPS are the moves not yet tried.
_LEFT, _UP, _BARED, _WANTED, _LIFTS, _RISES, _KEY = range(7)


@inlined
def _leave(rules: Words, start: Words, cards: int, left: int, bared: int, wanted: int) -> tuple[int, int, int]:
    """`left`, `bared` and `wanted` once these cards have left."""
    leaving = cards & ~left
    while leaving:
        base = start[BASE + lowest(leaving)]
        leaving &= leaving - 1
        bared |= base
        wanted |= rules[TAKES + lowest(base)]
    return left | cards, bared, wanted


@kernel
def _settle(
    rules: Words, start: Words, row: Words, counted: int, competing: int, optimistic: bool
) -> tuple[int, int, int, int, int, int]:
    """The row after every move that costs nothing, with the moves that remain. `competing` land on `counted`.

    If `optimistic`, every move is made as if it used up no place. What that cannot send up, no real play can.
    """
    left, up, bared, wanted = row[_LEFT], row[_UP], row[_BARED], row[_WANTED]
    placed, remaining = left, ~(up & counted)
    while True:
        lifts = 0
        cards = wanted & ~left & (bared | ~start[HIDDEN])
        while cards:
            card = lowest(cards)
            cards &= cards - 1
            supports = rules[LANDS + card] & bared & remaining
            if competing >> card & 1 and count(supports) <= count(
                rules[TAKES + lowest(rules[LANDS + card])] & placed & ~up
            ):
                continue
            while supports:
                pile = start[PILE + lowest(supports)]
                supports &= supports - 1
                # A support that starts above the card is out of reach until something between them has left.
                if not pile >> card & 1 or pile & ~start[PILE + card] & left:
                    lifts |= 1 << card

        rises = next_up(rules, up) & bared
        free_rises = rises & ~counted
        cards = rises & counted
        while cards:
            card = lowest(cards)
            cards &= cards - 1
            waiting = rules[TAKES + card] & ~up
            if not waiting:
                free_rises |= 1 << card
            elif count(rules[EQUIVALENTS + card] & bared & remaining) <= count(waiting & placed):
                rises ^= 1 << card

        moving = lifts | rises if optimistic else lifts & ~competing | free_rises
        if not moving:
            return left, up, bared, wanted, lifts, rises
        up |= rises if optimistic else free_rises
        left, bared, wanted = _leave(rules, start, moving, left, bared, wanted)


@inlined
def _set_up(rules: Words, start: Words, row: Words) -> None:
    built = wanted = as_int(0)
    for support in range(SUPPORTS):
        wanted |= rules[TAKES + support] * (start[EXPOSED] >> support & 1)
    for card in range(FIRST_FLOOR):
        if start[BASE + card] & rules[LANDS + card] & ~start[HIDDEN]:
            built |= 1 << card & ~start[HIDDEN]
    row[_UP] = start[UP]
    row[_LEFT], row[_BARED], row[_WANTED] = _leave(rules, start, built, start[UP], start[EXPOSED], wanted)


@kernel
def play_counting(
    rules: Words,
    start: Words,
    rows: Words,
    visited: HashTable,
    counted: int,
    nodes: int,
    node_limit: int,
    budget: float,
) -> tuple[int, int, float]:
    """LOST, WON or UNDECIDED, the new total of nodes, and the seconds. Later calls remember the lost rows."""
    began = cpu_seconds()
    competing = as_int(0)
    for support in range(SUPPORTS):
        competing |= rules[TAKES + support] * (counted >> support & 1)
    _set_up(rules, start, rows[0])
    if is_full(visited):
        reset(visited)
    depth = 0
    while nodes < node_limit:
        nodes += 1
        if nodes % POLL_NODES == 0 and (cpu_seconds() - began >= budget or is_full(visited)):
            break
        if nodes % ATTEMPT_NODES == 0:
            depth = 0
        row = rows[depth]
        settled = _settle(rules, start, row, counted, competing, False)
        row[_LEFT], row[_UP], row[_BARED], row[_WANTED], row[_LIFTS], row[_RISES] = settled
        if row[_UP] == rules[CARDS]:
            return WON, nodes, cpu_seconds() - began
        row[_KEY] = scramble(scramble(scramble(~counted) ^ row[_UP]) ^ row[_LEFT])
        if (
            value_of(visited, row[_KEY]) != ABSENT
            or _settle(rules, start, row, counted, competing, True)[_UP] != rules[CARDS]
        ):
            row[_LIFTS] = row[_RISES] = 0

        while not rows[depth, _LIFTS] | rows[depth, _RISES]:
            visit(visited, rows[depth, _KEY])
            depth -= 1
            if depth < 0:
                return LOST, nodes, cpu_seconds() - began

        row, after = rows[depth], rows[depth + 1]
        cards = row[_LIFTS] | row[_RISES]
        for _ in range((scramble(nodes) & 0xFFFF) * count(cards) >> 16):
            cards &= cards - 1
        moving = cards & -cards
        after[_UP] = row[_UP] | row[_RISES] & moving
        row[_RISES if row[_RISES] & moving else _LIFTS] ^= moving
        after[_LEFT], after[_BARED], after[_WANTED] = _leave(
            rules, start, moving, row[_LEFT], row[_BARED], row[_WANTED]
        )
        depth += 1
    return UNDECIDED, nodes, cpu_seconds() - began
