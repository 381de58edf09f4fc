"""An easier game that counts places and does not say which card is on which. Losing it proves the real game lost.

The *counting game* records only which cards have *left* the support that they started on, which supports that has
*bared*, and which cards are up. A card that has left and is not up is *placed*, as is one that starts built on a
face-up card. This needs foundations, no stock, and gaps that take only Kings. No real line has a *clash*:

- more black Sixes placed than red Sevens bared and not up, and likewise for every rank, and for Kings and floors;
- a *ring* of placed cards that could lie only on cards that they carry themselves.

But for clashes no move does harm, so the search makes every move as soon as it can. Where that leads to a clash, one of
the moves behind it must *wait* until a placed card goes up or a new base is bared: in any real line the last of them
does. The search tries each in turn, playing from the start with one more wait. If the waits leave cards stuck, it finds
which waits are to blame and goes back to the latest of those. With none to blame, the position is lost.
"""

from typing import Any

import numpy as np

from ..bits import as_int, count, lowest, scramble
from ..card_sets import FIRST_FLOOR, SUPPORTS, Words
from ..clock import cpu_seconds
from ..jit import inlined, kernel
from .board import BASE, EXPOSED, HIDDEN, PILE, UP, next_up
from .moves import LOST, UNDECIDED
from .rules import CARDS, EQUIVALENTS, LANDS, TAKES

WON = 0
_MOST_WAITS, _SLOTS = 256, 1024
_FIRST_PLAYS, _FIRST_RESTART, _POLL_PLAYS = 30, 200, 64

type State = tuple[int, int, int, int]
"""The cards that have left, those that are up, the bared supports, and the cards that those supports take."""

WAITS = np.dtype(
    [
        # The move that waits, as a set of one card in `lift` or `rise`; and the others that could wait in its place.
        *((name, np.int64, _MOST_WAITS) for name in ("lift", "rise", "other_lifts", "other_rises")),
        # It waits until one of these cards is up, or one of these supports is bared.
        *((name, np.int64, _MOST_WAITS) for name in ("until_up", "until_bared")),
        ("in_force", np.int64, _MOST_WAITS),
        ("slot", np.int64, _MOST_WAITS),
        ("blame", np.int64, _SLOTS),  # By a hash of each clash: how much it was to blame. The worst is mended first.
        *((name, np.int64) for name in ("depth", "first_lifts", "first_rises")),  # Of the latest win.
        ("culprits", np.int8, (_MOST_WAITS, _MOST_WAITS)),  # By wait: the earlier ones that its failures depended on.
    ],
    align=True,
)


@inlined
def _after(rules: Words, start: Words, state: State, lifts: int, rises: int) -> State:
    left, up, bared, wanted = state
    leaving = (lifts | rises) & ~left
    while leaving:
        base = start[BASE + lowest(leaving)]
        leaving &= leaving - 1
        bared |= base
        wanted |= rules[TAKES + lowest(base)]
    return left | lifts | rises, up | rises, bared, wanted


@inlined
def _first_state(rules: Words, start: Words) -> State:
    built = wanted = as_int(0)
    for support in range(SUPPORTS):
        wanted |= rules[TAKES + support] * (start[EXPOSED] >> support & 1)
    for card in range(FIRST_FLOOR):
        if start[BASE + card] & rules[LANDS + card] & ~start[HIDDEN]:
            built |= 1 << card & ~start[HIDDEN]
    return _after(rules, start, (start[UP], start[UP], start[EXPOSED], wanted), built & ~start[UP], as_int(0))


@kernel
def _moves(rules: Words, start: Words, waits: Any, depth: int, state: State) -> tuple[int, int]:
    """The cards that may be lifted now, and those that may go up."""
    left, up, bared, wanted = state
    no_lift = no_rise = lifts = 0
    for index in range(depth):
        waiting = waits.in_force[index] if not waits.until_up[index] & up | waits.until_bared[index] & bared else 0
        no_lift, no_rise = no_lift | waits.lift[index] & waiting, no_rise | waits.rise[index] & waiting
    rises = next_up(rules, up) & bared & ~no_rise
    cards = wanted & ~left & (bared | ~start[HIDDEN]) & ~no_lift & ~rises
    while cards:
        card = lowest(cards)
        cards &= cards - 1
        bases = rules[LANDS + card] & bared
        while bases:
            pile = start[PILE + lowest(bases)]
            bases &= bases - 1
            # A base that starts above the card is out of reach until something between them has left.
            lifts |= (not pile >> card & 1 or pile & ~start[PILE + card] & left != 0) << card
    return lifts, rises


@inlined
def _carriers(rules: Words, start: Words, state: State, card: int) -> tuple[int, int]:
    """The placed cards that carry this card's possible bases, and the supports between them and those bases.

    No carriers if some base is still where it started, on a floor.
    """
    left, up, bared, _ = state
    bases, carriers, between = rules[LANDS + card] & bared & ~up, 0, 0
    while bases:
        support = bases & -bases
        bases ^= support
        if not start[PILE + lowest(support)] & left:
            return 0, 0
        while not support & left:
            support = start[BASE + lowest(support)]
            between |= support
        carriers |= support
    return carriers, between


@inlined
def _ring(rules: Words, start: Words, state: State, card: int) -> tuple[int, int, int]:
    """Placed cards, with this one, that can lie only on what they carry. Also their bases and the supports between."""
    ring, cards, bases, between = 1 << card, 1 << card, 0, 0
    while cards:
        card = lowest(cards)
        carriers, more = _carriers(rules, start, state, card)
        if not carriers:
            return 0, 0, 0
        cards, ring = cards & cards - 1 | carriers & ~ring, ring | carriers
        bases, between = bases | rules[LANDS + card], between | more
    return ring, bases, between


@inlined
def _note(waits: Any, depth: int, worst: int, first: State, now: int, placed: int, gone: int, unbared: int) -> int:
    """Put a clash at `depth` if it is more to blame than the `worst` so far. A move made `now` is the first to wait."""
    slot = scramble(scramble(scramble(placed) ^ gone) ^ unbared) & _SLOTS - 1
    if waits.blame[slot] <= worst:
        return worst
    lifts, rises = placed & ~first[0], gone & ~first[1]
    waits.other_lifts[depth], waits.other_rises[depth], waits.slot[depth] = lifts, rises, slot
    waits.lift[depth], waits.rise[depth] = lifts & now, rises & now
    waits.until_up[depth], waits.until_bared[depth] = placed, unbared
    return waits.blame[slot]


@inlined
def _play(rules: Words, start: Words, waits: Any, depth: int, first: State) -> tuple[State, bool]:
    """Play as far as the waits allow. Returns the end, and whether there was a clash: the worst is put at `depth`."""
    state, worst = first, as_int(-1)
    while True:
        lifts, rises = _moves(rules, start, waits, depth, state)
        if not lifts | rises:
            return state, worst >= 0
        was_left, _, was_bared, _ = state
        state = left, up, bared, _ = _after(rules, start, state, lifts, rises)
        cards = lifts | rises
        while cards:
            now = cards & -cards
            cards ^= now
            bases = rules[(LANDS if lifts & now else EQUIVALENTS) + lowest(now)]
            rivals = rules[TAKES + lowest(bases)]
            placed, room = rivals & (left & ~up | rises & was_left), count(bases & was_bared & ~up)
            if count(placed) > room:
                while count(placed) > room + 1:
                    placed ^= 1 << lowest(placed & ~now)
                worst = _note(waits, depth, worst, first, now, placed, bases & up, bases & ~was_bared)
            # A card that goes up can leave either of the cards that it takes with nothing but a ring to lie on.
            placed = now if lifts & now else rivals & left & ~up
            while placed:
                ring, bases, between = _ring(rules, start, state, lowest(placed))
                placed &= placed - 1
                if ring:
                    worst = _note(waits, depth, worst, first, now, ring, bases & up, bases & ~bared | between)


@inlined
def _keep_culprits(rules: Words, start: Words, waits: Any, depth: int, stuck: State) -> None:
    """Drop each wait, the latest first, unless the game could then be won."""
    for index in range(depth - 1, -1, -1):
        waits.in_force[index], state = 0, stuck
        if waits.until_up[index] & stuck[1] or waits.until_bared[index] & stuck[2]:
            continue
        while True:
            lifts, rises = _moves(rules, start, waits, depth, state)
            if not lifts | rises:
                break
            state = _after(rules, start, state, lifts, rises)
        if state[1] == rules[CARDS]:
            waits.in_force[index] = -1
        else:
            stuck = state


@inlined
def _go_back(waits: Any, depth: int) -> int:
    """Let another move wait at the latest culprit that has one left. Returns the new depth, or 0 if none has."""
    for index in range(depth - 1, -1, -1):
        if not waits.in_force[index]:
            continue
        waits.blame[waits.slot[index]] += 16
        for earlier in range(index):
            waits.in_force[earlier] |= waits.culprits[index, earlier]
            waits.culprits[index, earlier] = waits.in_force[earlier]
        lifts, rises = waits.other_lifts[index] & ~waits.lift[index], waits.other_rises[index] & ~waits.rise[index]
        if lifts | rises:
            waits.other_lifts[index], waits.other_rises[index] = lifts, rises
            waits.lift[index], waits.rise[index] = lifts & -lifts, 0 if lifts else rises & -rises
            return index + 1
    return 0


@kernel
def _search(rules: Words, start: Words, waits: Any, depth: int, most_plays: int, deadline: float) -> tuple[int, int]:
    first = _first_state(rules, start)
    for plays in range(1, most_plays + 1):
        if plays % _POLL_PLAYS == 0 and cpu_seconds() >= deadline:
            break
        for index in range(depth):
            waits.in_force[index] = -1
        end, has_clash = _play(rules, start, waits, depth, first)
        if end[1] != rules[CARDS]:
            _keep_culprits(rules, start, waits, depth, end)
            depth = _go_back(waits, depth)
            if not depth:
                return LOST, plays
        elif not has_clash:
            waits.depth = depth
            waits.first_lifts, waits.first_rises = _moves(rules, start, waits, depth, first)
            return WON, plays
        elif depth == _MOST_WAITS - 1:
            break
        else:
            for earlier in range(depth):
                waits.culprits[depth, earlier] = 0
            depth += 1
    return UNDECIDED, most_plays


@kernel
def play_counting(rules: Words, start: Words, waits: Any, most_plays: int, deadline: float) -> tuple[int, int]:
    """LOST, WON or UNDECIDED, and how many times the game was played.

    The waits that won the last position often win this one, so they get a short try. They were chosen for another
    position, so only a search from no waits can prove a loss.
    """
    outcome, plays = _search(rules, start, waits, waits.depth, as_int(_FIRST_PLAYS if waits.depth else 0), deadline)
    allowance = as_int(_FIRST_RESTART)
    waits.depth *= outcome == WON
    outcome = WON if outcome == WON else UNDECIDED
    while outcome == UNDECIDED and plays < most_plays and cpu_seconds() < deadline:
        outcome, more = _search(rules, start, waits, as_int(0), min(allowance, most_plays - plays), deadline)
        plays, allowance = plays + more, allowance + allowance // 3
        for slot in range(_SLOTS):
            waits.blame[slot] -= waits.blame[slot] >> 2
    return outcome, plays
