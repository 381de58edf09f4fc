"""Nodes for Klondike and Purple, on the waste family's state and moves.

That family's pruning suits a blind player too: it holds for every layout of the unseen cards, and it puts off playing
a stock card until something needs it. To keep it from turning an unseen card, nothing is recorded as lying under one.
"""

from typing import Any

from ..bits import as_bool, as_int, lowest, scramble
from ..card_sets import FIRST_FLOOR
from ..jit import inlined, kernel
from ..waste.board import AT_HAND, AT_PLACE, DEPTH, UNDER, State, play, send_up_safe_cards, set_up
from ..waste.moves import STEP_MASK, list_moves
from ..waste.rules import CARDS, KINGS
from .records import OPEN, REVEALS, WON, Node, Work

_NO_COVER = 63


@inlined
def _state(node: Node) -> State:
    return node.pinned, node.face, node.stock, node.up, node.reach


@inlined
def is_turning(node: Node, column: int) -> bool:
    return node.unseen[column] != 0 and not node.pinned >> node.cover[column] & 1


@kernel
def _settle(work: Work, node: Node, state: State, played: int) -> int:
    """Send up the safe cards and store the state. Returns how many steps are then in `work.waste_steps`."""
    state, played = send_up_safe_cards(work.waste_rules, work.deal, state, work.waste_steps, played)
    node.pinned, node.face, node.stock, node.up, node.reach = state
    reach, node.drawable = node.reach, node.stock & work.deal[AT_HAND]
    while reach:
        node.drawable |= 1 << work.deal[AT_PLACE + lowest(reach)]
        reach &= reach - 1
    node.key = scramble(scramble(scramble(node.pinned | node.stock) + node.up) + node.drawable)
    node.kind = WON if node.up == work.waste_rules[CARDS] else OPEN
    for column in range(work.rules.columns):
        if is_turning(node, column):
            node.kind = REVEALS
    return played


@kernel
def load(work: Work, node: Node, layout: bytes, in_turn: int) -> int:
    """Fill in a node whose `unseen` is set. Returns the number of safe steps taken at once."""
    pinned, face, stock, up, reach = set_up(work.waste_rules, layout, in_turn, work.deal)
    columns = work.rules.columns
    start = 2 + 2 * columns
    for column in range(columns):
        size, unseen = layout[2 + columns + column], node.unseen[column]
        node.cover[column] = _NO_COVER
        if 0 < unseen < size:
            node.cover[column] = layout[start + unseen]
            work.deal[UNDER + node.cover[column]] = 0
        elif unseen:
            face ^= 1 << layout[start + unseen - 1]
        start += size
    return _settle(work, node, (pinned, face, stock, up, reach), as_int(0))


@inlined
def list_steps(work: Work, node: Node) -> int:
    """Put each step and the cards that it brings in `work.moves`, and return the number of steps."""
    return max(list_moves(work.waste_rules, work.deal, _state(node), as_bool(True), work.moves, as_int(0)), 0) >> 1


@kernel
def take_step(work: Work, node: Node, step: int, brought: int) -> int:
    state, played = play(
        work.waste_rules, work.deal, _state(node), step & STEP_MASK, brought, work.waste_steps, as_int(0)
    )
    return _settle(work, node, state, played)


@kernel
def reveal(work: Work, node: Node, sample: Any) -> None:
    """Turn the cards that the last step uncovered."""
    for column in range(work.rules.columns):
        if is_turning(node, column):
            node.unseen[column] -= 1
            depth, floor = node.unseen[column], 1 << FIRST_FLOOR + column
            card = sample[work.first_slot[column] + depth] - 1
            node.cover[column] = card
            node.face |= 1 << card
            work.deal[UNDER + card], work.deal[DEPTH + card] = 0 if depth else floor, depth
            if not depth and work.waste_rules[KINGS] >> card & 1:
                node.pinned ^= 1 << card
                node.face |= floor
    _settle(work, node, _state(node), as_int(0))
