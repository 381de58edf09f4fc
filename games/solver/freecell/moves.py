"""The moves that an attempt tries, and what each costs."""

from typing import Any

from ..bits import as_int, count, lowest
from ..general.board import FIRST_CELL, FIRST_FOUNDATION
from ..general.frontier import push
from ..jit import inlined, kernel
from .position import GROUND, bases_for, make, move_word, next_up, other_colour_up, showing, source_of, takes

MOST_CHILDREN = 256


@inlined
def _weight_on(attempt: Any, anchor: Any, group: int, ready: int) -> int:
    """What it costs to have these cards in the run over this anchor."""
    each = attempt.buries * count(anchor.cards & ready) + attempt.buries_soon * count(anchor.cards & ready << 4)
    return (
        each * count(group)
        + attempt.blocks * count(group & anchor.blocked)
        + attempt.tangled * count(group & anchor.tangled)
    )


@inlined
def _leaving(attempt: Any, node: Any, anchors: Any, source: int, card: int) -> tuple[int, int, int]:
    """The change in cost when a card leaves with all that is on it, the group itself, and the card uncovered."""
    if source == FIRST_CELL:
        return -attempt.cell - (attempt.cell_rank * card >> 4), 1 << card, GROUND
    anchor, run = anchors[node.anchors[source]], node.runs[source]
    group = run & (2 << card) - 1
    change = -_weight_on(attempt, anchor, group, next_up(node.up))
    if group != run:
        return change, group, lowest(run ^ group)
    if not anchor.run:
        return change + attempt.gap - (attempt.grounded * (12 - (card >> 2)) >> 2), group, GROUND
    change -= attempt.head + (attempt.stacked * anchor.depth >> 2)
    change -= (card >> 2 > anchor.lowest) * (attempt.covers + (attempt.covers_low * (12 - anchor.lowest) >> 2))
    return change, group, as_int(node.anchors[source])


@kernel
def advance(attempt: Any, node: Any, anchors: Any, move: int, line: Any, length: int) -> int:
    """Make a move, if given one, then send up each card that is at most two ranks above both of the other colour."""
    while True:
        if move:
            make(node, anchors, move)
            line[length] = move
            length += 1
        going = showing(node) & next_up(node.up) & (other_colour_up(node.up) << 8 | 255)
        if not going:
            return length
        card = lowest(going)
        source = source_of(node, card)
        node.cost += _leaving(attempt, node, anchors, source, card)[0] + attempt.up
        move = move_word(source, as_int(FIRST_FOUNDATION), as_int(1), card)


@kernel
def expand(
    attempt: Any, nodes: Any, step: int, anchors: Any, columns: int, cells: int, queue: Any, entries: Any
) -> None:
    node = nodes[step]
    tops, in_runs, waiting, wanted, gaps, gap = showing(node), node.cells, node.cells, 0, 0, 0
    for column in range(columns):
        run = node.runs[column]
        in_runs |= run
        if run:
            wanted |= takes(lowest(run))
            waiting |= run if node.anchors[column] != GROUND else 0
        else:
            gaps, gap = gaps + 1, column
    free, ready = cells - count(node.cells), next_up(node.up)
    limit, behind = free + 1 << gaps, lowest(ready) >> 2
    space = free + gaps
    one_fewer, as_now = int(attempt.cramped / max(space, 1)), int(attempt.cramped / (space + 1))
    one_more = int(attempt.cramped / (space + 2))

    candidates = in_runs if gaps else tops & (-1 if free else ready) | in_runs & wanted
    while candidates:
        card = lowest(candidates)
        candidates &= candidates - 1
        source = source_of(node, card)
        change, group, shown = _leaving(attempt, node, anchors, source, card)
        size, cost = count(group), node.cost + attempt.move + change
        bonus = 0
        if shown != GROUND:
            bonus = attempt.shows_ready * (ready >> shown & 1) + attempt.shows_base * (
                takes(shown) & waiting & ~group != 0
            )
        roomy = bonus + (one_more if shown == GROUND else as_now)
        tight = bonus + (as_now if shown == GROUND else one_fewer)
        splits = source != FIRST_CELL and group != node.runs[source]

        # A move is queued by its score, which includes one-off bonuses. Its cost, without them, rides as its key.
        if size == 1 and ready >> card & 1:
            after = cost + attempt.up + attempt.early * ((card >> 2) - behind)
            push(queue, entries, after + roomy, step, move_word(source, as_int(FIRST_FOUNDATION), size, card), after)
        if size == 1 and free and source != FIRST_CELL:
            after = cost + attempt.cell + (attempt.cell_rank * card >> 4)
            push(queue, entries, after + tight, step, move_word(source, as_int(FIRST_CELL), size, card), after)
        worth_a_gap = source == FIRST_CELL or (shown != GROUND and (not splits or size == 1 or ready >> shown & 1 > 0))
        if gaps and 2 * size <= limit and worth_a_gap:
            after = cost - attempt.gap + (attempt.grounded * (12 - (card >> 2)) >> 2)
            push(queue, entries, after + tight, step, move_word(source, as_int(gap), size, card), after)
        if wanted >> card & 1 and size <= limit:
            bases = bases_for(card) & tops & ~node.cells
            while bases:
                target = source_of(node, lowest(bases))
                bases &= bases - 1
                after = cost + _weight_on(attempt, anchors[node.anchors[target]], group, ready)
                push(queue, entries, after + roomy, step, move_word(source, target, size, card), after)
