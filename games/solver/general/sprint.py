"""Short best-first searches for games like FreeCell, on sets of cards. They only find wins, and never prove a loss.

A card is the bit 4 * rank + suit, black suits first. Cards only ever land on the run that ends a column, so a column is
that run, as a set, and the card under it, its anchor, below which nothing has changed since the start. Whatever
depends on an anchor is tabulated once, and a move is then found, priced and made in a few instructions.
"""

import threading
from collections.abc import Iterable
from typing import Any, NamedTuple

import numpy as np

from games.engine import Position, Variant
from games.engine.cards import STANDARD
from games.engine.variants import Build, Gap, Lift

from ..answers import Solution, Verdict
from ..bits import as_int, count, lowest, mix
from ..budget import POLL_NODES, cpu_seconds
from ..jit import inlined, kernel
from ..table import BorrowedTable, Table, reset, visit
from .board import CARD_SHIFT, FIRST_CELL, FIRST_FOUNDATION, MOST_COLUMNS, NOTATION, SIZE_SHIFT, TARGET_SHIFT
from .frontier import ENTRY, clear, path_to, per_thread, pop, push
from .moves import parts_of


class Attempt(NamedTuple):
    """How far one search goes, and what it thinks things cost."""

    nodes: int
    move: int = 0
    up: int = 0
    """Each card that goes up."""
    early: int = 0
    """Each rank by which a card that goes up is ahead of the lowest foundation."""
    cell: int = 0
    cell_rank: int = 0
    """Each card in a cell, and each four ranks of it."""
    cramped: int = 0
    """Divided by one more than the number of free cells and empty columns."""
    gap: int = 0
    grounded: int = 0
    """Each four ranks by which a column's bottom card is short of a King."""
    head: int = 0
    """Each run that lies on a card, and more if it lies over a lower one, by how low that is and by its depth."""
    covers: int = 0
    covers_low: int = 0
    stacked: int = 0
    blocks: int = 0
    """Each card over a lower one of its suit."""
    tangled: int = 0
    """Each card over one that could be built on it."""
    buries: int = 0
    buries_soon: int = 0
    """Each card over one that could go up now, or next but one."""
    shows_ready: int = 0
    shows_base: int = 0
    """A move that uncovers a card that can go up, or that takes a waiting one. These count for that move only."""


ATTEMPTS = (
    Attempt(200, 35, -6, -4, 69, 6, 54, -45, 33, 64, 8, 2, -10, -8, 0, 22, 4, -44, -10),
    Attempt(200, 46, -18, -1, 126, -7, 63, -60, 32, 138, 5, -20, 3, 4, 7, 16, -5, -13, -32),
    Attempt(300, 36, -3, -23, 54, -8, 262, -14, 36, 34, 13, 8, -11, -3, -45, 44, 5, -35, -32),
    Attempt(400, 37, 6, -6, 79, 5, 56, -40, 33, 69, 18, 3, -18, -8, 40, 5, -3, -56, -15),
    Attempt(700, 37, 4, -30, 68, -4, 114, -32, 13, 44, 1, 9, -13, 17, -15, 12, -13, -55, -13),
    Attempt(1500, 56, 2, -12, 43, 37, 11, -49, 19, 85, 16, -4, 3, 1, -3, 3, 0, -18, -33),
    Attempt(4000, 13, -2, -2, 38, -1, 26, -37, 24, 19, 8, -1, -17, 2, -1, 23, 3, -16, -1),
    Attempt(12000, 14, -6, -2, 54, 8, 53, -52, 22, 37, 13, -7, -9, -8, 1, 6, -3, -128, -8),
    Attempt(25000, 36, -3, -23, 54, -8, 262, -14, 36, 34, 13, 8, -11, -3, -45, 44, 5, -35, -32),
    Attempt(25000, 13, -2, -2, 38, -1, 26, -37, 24, 19, 8, -1, -17, 2, -1, 23, 3, -16, -1),
)
"""Each was tuned on the deals that those before it give up on, except the last two, which only have more room."""


def as_records(attempts: Iterable[Attempt]) -> Any:
    return np.array([tuple(attempt) for attempt in attempts], [(name, np.int64) for name in Attempt._fields])


_ATTEMPTS = as_records(ATTEMPTS)
_MOST_NODES = max(attempt.nodes for attempt in ATTEMPTS)
_MOST_CHILDREN, _ENTRIES_EACH = 256, 10
_FIRST_COST = 16_000
"""Only changes of cost are worked out, so the start is put in the middle of the queue's range."""

_SUITS = "CSDH"
_PILE_END = ord("|")
_GROUND = 52
_PACK = (1 << 52) - 1
_ONE_SUIT = _PACK // 15

_NODE = np.dtype(
    [
        ("runs", np.int64, MOST_COLUMNS),
        ("cells", np.int64),
        ("up", np.int64),
        *((name, np.int32) for name in ("parent", "move", "cost")),
        ("anchors", np.uint8, MOST_COLUMNS),
    ],
    align=True,
)
_ANCHOR = np.dtype([(name, np.int64) for name in ("run", "anchor", "cards", "blocked", "tangled", "depth", "lowest")])
"""For a card: its own run and that run's anchor; the cards from it down; the cards that would block or be tangled with
those; the runs among them; and their lowest rank."""

_CODES = np.zeros(128, np.int64)
_CODES[[*STANDARD.ranks.encode(), *_SUITS.encode()]] = [*range(0, 52, 4), *range(4)]


class _Space(threading.local):
    def __init__(self) -> None:
        self.line = np.empty(_MOST_NODES + _GROUND, np.int64)
        self.arrays = (
            np.zeros(_MOST_NODES + 2, _NODE),
            np.zeros(_GROUND + 1, _ANCHOR),
            np.empty(_MOST_NODES * _ENTRIES_EACH + _MOST_CHILDREN, ENTRY),
            np.empty(_MOST_NODES + 1, np.int32),
            per_thread.scratch.queue,
        )


_space = _Space()


def fits(variant: Variant, position: Position) -> bool:
    return (
        variant.cells > 0
        and (variant.pack, variant.build, variant.lift, variant.gap) == (STANDARD, Build.ALTERNATE, Lift.RUN, Gap.ANY)
        and len(variant.columns) <= MOST_COLUMNS
        and not (variant.runs_leave or position.stock or position.waste or any(position.hidden))
    )


def run(position: Position, *, budget: float, attempts: Any = _ATTEMPTS) -> Solution:
    piles = "|".join([*map("".join, position.columns), *[card or "" for card in position.cells], ""]).encode()
    columns, cells, line = len(position.columns), len(position.cells), _space.line
    with BorrowedTable() as table:
        length, nodes, seconds = _sprint(piles, columns, cells, attempts, budget, table, line, *_space.arrays)
    if length < 0:
        return Solution(Verdict.UNKNOWN, None, False, nodes, seconds)
    return Solution(Verdict.WINNABLE, tuple(map(NOTATION.__getitem__, line[:length].tolist())), False, nodes, seconds)


@inlined
def _takes(card: int) -> int:
    """The two cards that may be built on this one."""
    return 3 << ((card & 62) ^ 2) >> 4


@inlined
def _bases(card: int) -> int:
    """The two cards that this one may be built on."""
    return 3 << ((card & 62) ^ 2) + 4


@inlined
def _ready(up: int) -> int:
    return (up << 4 | 15) & ~up & _PACK


@inlined
def _word(source: int, target: int, size: int, card: int) -> int:
    return source | target << TARGET_SHIFT | size << SIZE_SHIFT | card << CARD_SHIFT


@kernel
def _set_out(piles: bytes, columns: int, root: Any, anchors: Any) -> int:
    """Read the position, and return the cells: a byte for each, holding its card plus one."""
    root.cells, root.up, root.cost, anchors[_GROUND].lowest = 0, _PACK, 0, 13
    pile, run, anchor, base, cells, index = 0, 0, _GROUND, _GROUND, 0, 0
    while index < len(piles):
        if piles[index] == _PILE_END:
            if pile < columns:
                root.runs[pile], root.anchors[pile] = run, anchor
            pile, run, anchor, base, index = pile + 1, 0, _GROUND, _GROUND, index + 1
            continue
        card, index = _CODES[piles[index]] + _CODES[piles[index + 1]], index + 2
        root.up ^= 1 << card
        if pile >= columns:
            root.cells |= 1 << card
            cells |= card + 1 << 8 * (pile - columns)
            continue
        if run and not _takes(as_int(base)) >> card & 1:
            run, anchor = 0, base
        run |= 1 << card
        here, below = anchors[card], anchors[base]
        here.run, here.anchor, here.cards, here.depth = run, anchor, below.cards | 1 << card, anchors[anchor].depth + 1
        here.blocked, here.tangled = below.blocked | _ONE_SUIT << card + 4, below.tangled | _bases(card)
        here.lowest, base = min(below.lowest, card >> 2), card
    return cells


@inlined
def _make(node: Any, anchors: Any, move: int) -> None:
    source, target, card = parts_of(move)
    group = 1 << card
    if source == FIRST_CELL:
        node.cells ^= group
    else:
        group = node.runs[source] & (2 << card) - 1
        node.runs[source] ^= group
        if not node.runs[source]:
            under = anchors[node.anchors[source]]
            node.runs[source], node.anchors[source] = under.run, under.anchor if under.run else _GROUND
    if target < FIRST_CELL:
        node.runs[target] |= group
    elif target == FIRST_CELL:
        node.cells |= group
    else:
        node.up |= group


@inlined
def _source_of(node: Any, columns: int, card: int) -> int:
    source = FIRST_CELL
    for column in range(columns):
        source = column if node.runs[column] >> card & 1 else source
    return source


@inlined
def _weight_on(plan: Any, anchor: Any, group: int, ready: int) -> int:
    """What it costs to have these cards in the run over this anchor."""
    each = plan.buries * count(anchor.cards & ready) + plan.buries_soon * count(anchor.cards & ready << 4)
    return (
        each * count(group) + plan.blocks * count(group & anchor.blocked) + plan.tangled * count(group & anchor.tangled)
    )


@inlined
def _leaving(plan: Any, node: Any, anchors: Any, source: int, card: int) -> tuple[int, int, int]:
    """The change in cost when a card leaves with all that is on it, the group itself, and the card uncovered."""
    if source == FIRST_CELL:
        return -plan.cell - (plan.cell_rank * card >> 4), 1 << card, _GROUND
    anchor, run = anchors[node.anchors[source]], node.runs[source]
    group = run & (2 << card) - 1
    change = -_weight_on(plan, anchor, group, _ready(node.up))
    if group != run:
        return change, group, lowest(run ^ group)
    if not anchor.run:
        return change + plan.gap - (plan.grounded * (12 - (card >> 2)) >> 2), group, _GROUND
    change -= plan.head + (plan.stacked * anchor.depth >> 2)
    change -= (card >> 2 > anchor.lowest) * (plan.covers + (plan.covers_low * (12 - anchor.lowest) >> 2))
    return change, group, as_int(node.anchors[source])


@kernel
def _advance(plan: Any, node: Any, anchors: Any, columns: int, move: int, line: Any, length: int) -> int:
    """Make a move, if given one, then send up each card that is at most two ranks above both of the other colour."""
    while True:
        if move:
            _make(node, anchors, move)
            line[length] = move
            length += 1
        showing = node.cells
        for column in range(columns):
            showing |= node.runs[column] & -node.runs[column]
        both = node.up & node.up >> 1
        unneeded = ((both >> 2 & _ONE_SUIT) * 3 | (both & _ONE_SUIT) * 12) << 8 | 255
        going = showing & _ready(node.up) & unneeded
        if not going:
            return length
        card = lowest(going)
        source = _source_of(node, columns, card)
        node.cost += _leaving(plan, node, anchors, source, card)[0] + plan.up
        move = _word(source, as_int(FIRST_FOUNDATION), as_int(1), card)


@kernel
def _expand(plan: Any, nodes: Any, step: int, anchors: Any, columns: int, cells: int, queue: Any, entries: Any) -> None:
    node = nodes[step]
    showing, in_runs, waiting, wanted, gaps, gap = node.cells, node.cells, node.cells, 0, 0, 0
    for column in range(columns):
        run = node.runs[column]
        showing, in_runs = showing | run & -run, in_runs | run
        if run:
            wanted |= _takes(lowest(run))
            waiting |= run if node.anchors[column] != _GROUND else 0
        else:
            gaps, gap = gaps + 1, column
    free, ready = cells - count(node.cells), _ready(node.up)
    limit, behind = free + 1 << gaps, lowest(ready) >> 2

    candidates = in_runs if gaps else showing & (-1 if free else ready) | in_runs & wanted
    while candidates:
        card = lowest(candidates)
        candidates &= candidates - 1
        source = _source_of(node, columns, card)
        change, group, shown = _leaving(plan, node, anchors, source, card)
        size, cost = count(group), node.cost + plan.move + change
        lure = 0
        if shown != _GROUND:
            lure = plan.shows_ready * (ready >> shown & 1) + plan.shows_base * (_takes(shown) & waiting & ~group != 0)
        space = free + gaps + (shown == _GROUND)
        roomy, tight = lure + int(plan.cramped / (1 + space)), lure + int(plan.cramped / max(space, 1))
        splits = source != FIRST_CELL and group != node.runs[source]

        # An entry's key carries the cost, which unlike its score is handed down.
        if size == 1 and ready >> card & 1:
            after = cost + plan.up + plan.early * ((card >> 2) - behind)
            push(queue, entries, after + roomy, step, _word(source, as_int(FIRST_FOUNDATION), size, card), after)
        if size == 1 and free and source != FIRST_CELL:
            after = cost + plan.cell + (plan.cell_rank * card >> 4)
            push(queue, entries, after + tight, step, _word(source, as_int(FIRST_CELL), size, card), after)
        worth_a_gap = source == FIRST_CELL or (shown != _GROUND and (not splits or size == 1 or ready >> shown & 1 > 0))
        if gaps and 2 * size <= limit and worth_a_gap:
            after = cost - plan.gap + (plan.grounded * (12 - (card >> 2)) >> 2)
            push(queue, entries, after + tight, step, _word(source, as_int(gap), size, card), after)
        if wanted >> card & 1 and size <= limit:
            bases = _bases(card) & showing & ~node.cells
            while bases:
                target = _source_of(node, columns, lowest(bases))
                bases &= bases - 1
                after = cost + _weight_on(plan, anchors[node.anchors[target]], group, ready)
                push(queue, entries, after + roomy, step, _word(source, target, size, card), after)


@inlined
def _key(node: Any, columns: int) -> int:
    key = mix(node.up)
    for column in range(columns):
        key += mix(node.runs[column] | node.anchors[column] << 56)
    return key


@inlined
def _name_cells(line: Any, length: int, cells: int) -> None:
    """The search knows only which cards are in cells. Say which cell each move uses, and drop the card from it."""
    for index in range(length):
        source, target, card = parts_of(line[index])
        word = line[index] & (1 << CARD_SHIFT) - 1
        if source == FIRST_CELL or target == FIRST_CELL:
            cell = 0
            while cells >> 8 * cell & 255 != (card + 1 if source == FIRST_CELL else 0):
                cell += 1
            cells ^= card + 1 << 8 * cell
            word += cell if source == FIRST_CELL else cell << TARGET_SHIFT
        line[index] = word


@kernel
def _sprint(
    piles: bytes,
    columns: int,
    cells: int,
    attempts: Any,
    budget: float,
    table: Table,
    line: Any,
    nodes: Any,
    anchors: Any,
    entries: Any,
    path: Any,
    queue: Any,
) -> tuple[int, int, float]:
    """The length of the winning line or -1, the positions expanded, and the time taken."""
    began = cpu_seconds()
    held = _set_out(piles, columns, nodes[0], anchors)
    zero = total = as_int(0)
    for plan in attempts:
        reset(table)
        clear(queue)
        push(queue, entries, as_int(_FIRST_COST), zero, zero, as_int(_FIRST_COST))
        steps = zero
        while steps < min(plan.nodes, _MOST_NODES) and queue.used + _MOST_CHILDREN <= len(entries):
            found = pop(queue, entries)
            if not found:
                break
            entry = entries[found]
            nodes[steps + 1] = nodes[entry.parent]
            node = nodes[steps + 1]
            node.parent, node.move, node.cost = entry.parent, entry.move, entry.key
            _advance(plan, node, anchors, columns, as_int(entry.move), line, zero)
            if not visit(table, _key(node, columns)):
                continue
            steps += 1
            if (total + steps) % POLL_NODES == 0 and cpu_seconds() - began >= budget:
                return -1, total + steps, cpu_seconds() - began
            if node.up == _PACK:
                length = zero
                for back in range(path_to(nodes, steps, path) - 1, -1, -1):
                    length = _advance(plan, nodes[0], anchors, columns, as_int(nodes[path[back]].move), line, length)
                _name_cells(line, length, held)
                return length, total + steps, cpu_seconds() - began
            _expand(plan, nodes, steps, anchors, columns, cells, queue, entries)
        total += steps
    return -1, total, cpu_seconds() - began
