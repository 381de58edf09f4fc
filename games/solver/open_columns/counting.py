"""Proves a position lost by searching an easier game that counts places and does not say which card is on which.

Twins are spots that take the same cards: both red Sevens in Yukon, or all the floors. The counting game records only
which cards have *left* the base that they have at the start, and which are home. A card that starts built on a face-up
spot has left already. Twins have a place to spare while more of them are bared and not home than there are cards that
they take which have left and are not home. Lifting a card needs a place to spare, and so does sending up a twin.

Only some twins are *counted*. The rest have room for everything once one is bared, so moves that use them cost
nothing and are made at once. A lost deal is usually lost on a few sets of twins, and then this game is tiny.

It cannot lose a win. Copy each move of a real line unless it has been made already, and ignore moves from twin to twin.
The copy has then always bared and sent home as much as the real line, and used up no more places of counted twins, so
the next real move can be copied too. This needs a game with foundations, no stock, and gaps that take only Kings.
"""

from ..bits import as_int, count, lowest, scramble
from ..budget import POLL_NODES, cpu_seconds
from ..jit import inlined, kernel
from ..spots import FIRST_FLOOR, SPOTS, Words
from ..table import ABSENT, Table, is_full, reset, value_of, visit
from .board import BASE, EXPOSED, HIDDEN, HOME, PILE, next_home
from .moves import LOST, UNDECIDED
from .rules import CARDS, LANDS, TAKES, TWINS

WON = 0
ATTEMPT_NODES = 100

# A row of the search. WANTED is every card that a bared spot takes. LIFTS and UPS are the moves not yet tried.
_LEFT, _HOME, _BARED, _WANTED, _LIFTS, _UPS, _KEY = range(7)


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
    rules: Words, start: Words, row: Words, counted: int, guests: int, hopeful: bool
) -> tuple[int, int, int, int, int, int]:
    """The row after every move that costs nothing, with the moves that remain. `guests` are what `counted` take.

    If `hopeful`, every move is made as if it used up no place. What that cannot send home, no play from the row can.
    """
    left, home, bared, wanted = row[_LEFT], row[_HOME], row[_BARED], row[_WANTED]
    placed, remaining = left, ~(home & counted)
    while True:
        lifts = 0
        cards = wanted & ~left & (bared | ~start[HIDDEN])
        while cards:
            card = lowest(cards)
            cards &= cards - 1
            spots = rules[LANDS + card] & bared & remaining
            if guests >> card & 1 and count(spots) <= count(
                rules[TAKES + lowest(rules[LANDS + card])] & placed & ~home
            ):
                continue
            while spots:
                pile = start[PILE + lowest(spots)]
                spots &= spots - 1
                # A spot that starts above the card is out of reach until something between them has left.
                if not pile >> card & 1 or pile & ~start[PILE + card] & left:
                    lifts |= 1 << card

        ups = next_home(rules, home) & bared
        free_ups = ups & ~counted
        cards = ups & counted
        while cards:
            card = lowest(cards)
            cards &= cards - 1
            waiting = rules[TAKES + card] & ~home
            if not waiting:
                free_ups |= 1 << card
            elif count(rules[TWINS + card] & bared & remaining) <= count(waiting & placed):
                ups ^= 1 << card

        moving = lifts | ups if hopeful else lifts & ~guests | free_ups
        if not moving:
            return left, home, bared, wanted, lifts, ups
        home |= ups if hopeful else free_ups
        left, bared, wanted = _leave(rules, start, moving, left, bared, wanted)


@inlined
def _set_up(rules: Words, start: Words, row: Words) -> None:
    built = wanted = as_int(0)
    for spot in range(SPOTS):
        wanted |= rules[TAKES + spot] * (start[EXPOSED] >> spot & 1)
    for card in range(FIRST_FLOOR):
        if start[BASE + card] & rules[LANDS + card] & ~start[HIDDEN]:
            built |= 1 << card & ~start[HIDDEN]
    row[_HOME] = start[HOME]
    row[_LEFT], row[_BARED], row[_WANTED] = _leave(rules, start, built, start[HOME], start[EXPOSED], wanted)


@kernel
def play_counting(
    rules: Words, start: Words, rows: Words, table: Table, counted: int, nodes: int, node_limit: int, budget: float
) -> tuple[int, int, float]:
    """LOST, WON or UNDECIDED, the new total of nodes, and the seconds. Lost rows stay in the table for later calls."""
    began = cpu_seconds()
    guests = as_int(0)
    for spot in range(SPOTS):
        guests |= rules[TAKES + spot] * (counted >> spot & 1)
    _set_up(rules, start, rows[0])
    if is_full(table):
        reset(table)
    depth = 0
    while nodes < node_limit:
        nodes += 1
        if nodes % POLL_NODES == 0 and (cpu_seconds() - began >= budget or is_full(table)):
            break
        if nodes % ATTEMPT_NODES == 0:
            depth = 0
        row = rows[depth]
        settled = _settle(rules, start, row, counted, guests, False)
        row[_LEFT], row[_HOME], row[_BARED], row[_WANTED], row[_LIFTS], row[_UPS] = settled
        if row[_HOME] == rules[CARDS]:
            return WON, nodes, cpu_seconds() - began
        row[_KEY] = scramble(scramble(scramble(~counted) ^ row[_HOME]) ^ row[_LEFT])
        if (
            value_of(table, row[_KEY]) != ABSENT
            or _settle(rules, start, row, counted, guests, True)[_HOME] != rules[CARDS]
        ):
            row[_LIFTS] = row[_UPS] = 0

        while not rows[depth, _LIFTS] | rows[depth, _UPS]:
            visit(table, rows[depth, _KEY])
            depth -= 1
            if depth < 0:
                return LOST, nodes, cpu_seconds() - began

        row, after = rows[depth], rows[depth + 1]
        cards = row[_LIFTS] | row[_UPS]
        for _ in range((scramble(nodes) & 0xFFFF) * count(cards) >> 16):
            cards &= cards - 1
        moving = cards & -cards
        after[_HOME] = row[_HOME] | row[_UPS] & moving
        row[_UPS if row[_UPS] & moving else _LIFTS] ^= moving
        after[_LEFT], after[_BARED], after[_WANTED] = _leave(
            rules, start, moving, row[_LEFT], row[_BARED], row[_WANTED]
        )
        depth += 1
    return UNDECIDED, nodes, cpu_seconds() - began
