"""Proves a position lost by meeting every position that can be reached from it.

It moves one card at a time, since a run may move only if its cards could. It uses only the first empty column, and
never moves a column's only card to one. It keeps no lines, so it needs little memory beyond the hash table.
"""

from typing import Any

from ..bits import as_int, count, lowest
from ..clock import POLL_NODES, cpu_seconds
from ..general.board import FIRST_CELL, FIRST_FOUNDATION, MOST_CELLS, MOST_COLUMNS
from ..hash_table import HashTable, reset, visit
from ..jit import inlined, kernel
from .position import (
    ONE_SUIT,
    PACK,
    key_of,
    make,
    move_word,
    next_up,
    other_colour_up,
    set_up,
    showing,
    source_of,
    takes,
)

_MOST_CHILDREN = 5 * (MOST_COLUMNS + MOST_CELLS)
"""Each card that shows has at most two bases, a gap, a cell and its foundation."""


@inlined
def _send_up_safe_cards(node: Any, anchors: Any) -> None:
    """A Seven is safe once both Sixes that could land on it are up, since nothing can then need it.

    It is also safe if those Sixes could go up, as could the other Five of its colour, which might land on them. Any
    line plays as well with each of these sent up where it would have landed.
    """
    while True:
        others, partners = other_colour_up(node.up), (node.up & ONE_SUIT * 5) << 1 | node.up >> 1 & ONE_SUIT * 5
        going = showing(node) & next_up(node.up) & (others << 4 | (others << 8 | 0xFF) & (partners << 12 | 0xFFF))
        if not going:
            return
        card = lowest(going)
        make(node, anchors, move_word(source_of(node, card), as_int(FIRST_FOUNDATION), as_int(1), card))


@kernel
def is_lost(
    encoded: bytes,
    columns: int,
    cells: int,
    most_nodes: int,
    budget: float,
    visited: HashTable,
    stack: Any,
    anchors: Any,
) -> tuple[bool, int, float]:
    """Also returns the nodes and seconds. False if there is a win, or if the time or the memory ran out."""
    began = cpu_seconds()
    set_up(encoded, columns, stack[1], anchors)
    reset(visited)
    top, nodes = 1, 0
    while top and nodes < most_nodes and top + _MOST_CHILDREN < len(stack) and stack[top].up != PACK:
        nodes += 1
        if nodes % POLL_NODES == 0 and cpu_seconds() - began >= budget:
            break
        stack[0] = stack[top]
        node, top = stack[0], top - 1
        cards = showing(node)
        while cards:
            card = lowest(cards)
            cards &= cards - 1
            source, targets, gaps = source_of(node, card), 0, 0
            for column in range(columns):
                run = node.runs[column]
                targets |= (run != 0 and takes(lowest(run)) >> card & 1 != 0) << column
                gaps |= (run == 0) << column
            if source == FIRST_CELL or node.runs[source] != 1 << card or anchors[node.anchors[source]].run:
                targets |= gaps & -gaps
            targets |= (source != FIRST_CELL and count(node.cells) < cells) << FIRST_CELL
            targets |= (next_up(node.up) >> card & 1) << FIRST_FOUNDATION
            while targets:
                stack[top + 1] = stack[0]
                make(stack[top + 1], anchors, move_word(source, lowest(targets), as_int(1), card))
                _send_up_safe_cards(stack[top + 1], anchors)
                top += visit(visited, key_of(stack[top + 1]))
                targets &= targets - 1
    return top == 0, nodes, cpu_seconds() - began
