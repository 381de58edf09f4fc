"""Plans the moves up to the next unseen card.

Until a card shows, the game holds no surprise, so this is an ordinary best-first search in which the network judges
each node. A player is a `Style`: how far it looks, and how often it errs.
"""

from typing import Any

from ..bits import as_bool, as_int, count, scramble
from ..general.board import CARD_MASK, CARD_SHIFT, DRAW_MOVE
from ..general.moves import cards_left
from ..jit import inlined, kernel
from ..waste.board import SENT_UP
from ..waste.moves import STEP_MASK
from . import board_features, board_nodes, waste_features, waste_nodes
from .network import log_odds
from .records import EXPANDED, MEMORY, MOST_NODES, MOST_STEPS, OPEN, REVEALS, WON, Node, Work

type Style = tuple[int, float, float]
"""The nodes that a search expands, the most that a whim adds to a node's log-odds, and the share of cards whose moves
are overlooked while any card is unseen."""

NOTHING = -1
CERTAIN = 30.0
"""The log-odds of a game that is won."""
STEP_COST = 0.004
"""Taken off the log-odds for each step, so that the shorter of two equal plans is chosen."""
_DAWDLING_COST = 0.02
"""Taken off a node that shows no card, for each step since the plan last made progress."""
_PATIENCE, _LONGEST_PLAN = 40, 400
"""The player gives up after this many steps without progress, or this many in all without a new card."""
_PROGRESS = 0.04
"""Log-odds for each unit of work done, which the network only corrects. Where moves can be taken back, a player would
otherwise wander when the game is nearly won or nearly hopeless, since the network learns little there."""


@kernel
def describe(work: Work, node: Node) -> int:
    if work.has_waste:
        return waste_features.describe(work, node)
    if work.rules.has_duplicates:
        return board_features.describe_runs(work, node)
    return board_features.describe_cards(work, node)


@kernel
def work_left(work: Work, node: Node) -> int:
    """How far a game is from won: a card counts 1 in a run, 3 out of one, and 6 face down in a column."""
    rules, board = work.rules, node.board
    if work.has_waste:
        return rules.cards - count(node.up) + 2 * count(node.pinned | node.stock) + 3 * count(node.pinned & ~node.face)
    left = 3 * cards_left(rules, board)
    for column in range(rules.columns):
        card = board.top[column]
        while card != board.face_down[column] and board.under[card] != board.face_down[column]:
            left -= rules.fit[board.under[card], card]
            card = board.under[card]
        left += 3 * board_nodes.pile_size(node, board.face_down[column])
    return left


@kernel
def evaluate(work: Work, node: Node) -> float:
    """The log-odds of a win. It leaves the node's description in `work`."""
    node.progress = 0 if work.has_waste else 2 * work.rules.cards - work_left(work, node)
    if node.kind == WON:
        return CERTAIN
    work.item_count = describe(work, node)
    return log_odds(work) + _PROGRESS * node.progress


@kernel
def reveal(work: Work, node: Node, sample: Any) -> None:
    """Show the cards that are due, as `sample` has them."""
    while node.kind == REVEALS:
        if work.has_waste:
            waste_nodes.reveal(work, node, sample)
        else:
            board_nodes.reveal(work, node, sample)


@inlined
def unseen_cards(node: Node) -> int:
    cards = 0
    for pile in range(len(node.unseen)):
        cards += node.unseen[pile]
    return cards


@inlined
def uniform(seed: int) -> float:
    return (scramble(seed) & 0xFFFFFF) / 0x1000000


@inlined
def _overlooks(work: Work, step: int, brought: int, oversight: float, seed: int) -> bool:
    """A step is the easier to miss, the more cards must be fetched for it."""
    if not work.has_waste and step == DRAW_MOVE:
        return False
    card = step & STEP_MASK & ~SENT_UP if work.has_waste else work.rules.name_key[step >> CARD_SHIFT & CARD_MASK]
    return uniform(seed + card) >= (1 - oversight) ** (1 + count(brought))


@kernel
def _expand(work: Work, nodes: Any, parent: int, style: Style, seed: int, hurry: bool) -> None:
    """Add the children that this search has not met and this plan has not walked through."""
    first, oversight = work.nodes, style[2] if unseen_cards(nodes[parent]) else 0.0
    nodes[parent].kind = EXPANDED
    steps = (
        waste_nodes.list_steps(work, nodes[parent]) if work.has_waste else board_nodes.list_steps(work, nodes[parent])
    )
    for index in range(min(steps, MOST_NODES - first)):
        step, brought = (work.moves[2 * index], work.moves[2 * index + 1]) if work.has_waste else (work.moves[index], 0)
        if oversight and _overlooks(work, step, brought, oversight, seed):
            continue
        nodes[work.nodes] = nodes[parent]
        child = nodes[work.nodes]
        child.parent, child.depth, child.step, child.brought = parent, child.depth + 1, step, brought
        if work.has_waste:
            waste_nodes.take_step(work, child, step, brought)
        else:
            board_nodes.take_step(work, child, step)
        slot = child.key >> 20 & MEMORY - 1
        if work.met[slot] != child.key + work.searches and work.walked[slot] != child.key + work.plan_search:
            work.met[slot] = child.key + work.searches
            work.nodes += 1
    if hurry and work.nodes == 2:
        return
    for index in range(first, work.nodes):
        child = nodes[index]
        child.value = evaluate(work, child)
        child.score = child.value + style[1] * uniform(seed + child.key) - STEP_COST * child.depth
        child.score += work.greed * child.progress - work.reluctance * child.deals
        child.score -= _DAWDLING_COST * work.idle_steps * (child.kind == OPEN)


@inlined
def _best(work: Work, nodes: Any, lowest_kind: int, highest_kind: int) -> int:
    best = NOTHING
    for index in range(1, work.nodes):
        if lowest_kind <= nodes[index].kind <= highest_kind and (best < 0 or nodes[index].score > nodes[best].score):
            best = index
    return best


@kernel
def begin_plan(work: Work, nodes: Any) -> None:
    work.searches += 1
    work.plan_search, work.plan_length = work.searches, 0
    work.least_left, work.idle_steps = work_left(work, nodes[0]), 0
    work.walked[nodes[0].key >> 20 & MEMORY - 1] = nodes[0].key + work.plan_search


@kernel
def search(work: Work, nodes: Any, style: Style, seed: int, hurry: bool) -> int:
    """Grow a tree from the first node, which is open. Returns its best leaf, or NOTHING.

    In a `hurry`, an only move is returned at once, without a value.
    """
    work.searches += 1
    work.nodes, nodes[0].depth = 1, 0
    best_open, best_end = as_int(0), NOTHING
    for _ in range(style[0]):
        _expand(work, nodes, best_open, style, seed, hurry)
        if hurry and work.nodes == 2:
            return 1
        best_open, best_end = _best(work, nodes, OPEN, OPEN), _best(work, nodes, REVEALS, WON)
        if best_open < 0 or (best_end >= 0 and nodes[best_open].score < nodes[best_end].score - work.hopeless):
            return best_end
    return best_end if best_end >= 0 and nodes[best_end].score >= nodes[best_open].score else best_open


@kernel
def walk_to(work: Work, nodes: Any, leaf: int) -> None:
    """Add the steps that lead to a leaf to the plan, and make that leaf the first node."""
    index = leaf
    while index:
        node = nodes[index]
        at = work.plan_length + node.depth - 1
        work.plan[at, 0], work.plan[at, 1] = node.step, node.brought
        work.walked[node.key >> 20 & MEMORY - 1] = node.key + work.plan_search
        index = node.parent
    work.plan_length += nodes[leaf].depth
    left = work_left(work, nodes[leaf])
    work.idle_steps = 0 if left < work.least_left else work.idle_steps + nodes[leaf].depth
    work.least_left = min(work.least_left, left)
    nodes[0] = nodes[leaf]


@inlined
def is_too_long(work: Work, nodes: Any, leaf: int) -> bool:
    length = work.plan_length + nodes[leaf].depth
    return length > MOST_STEPS or (nodes[leaf].kind == OPEN and (length > _LONGEST_PLAN or work.idle_steps > _PATIENCE))


@kernel
def finish_plan(work: Work, nodes: Any, style: Style, seed: int) -> bool:
    """Move the first node on until a card is about to show or the game is won. False if the player gives up first."""
    while nodes[0].kind == OPEN:
        leaf = search(work, nodes, style, seed, as_bool(True))
        if leaf == NOTHING or is_too_long(work, nodes, leaf):
            return False
        walk_to(work, nodes, leaf)
    return True
