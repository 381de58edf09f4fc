"""Describes a Klondike or Purple node to the network: an item for each card that is not up, and a few for the table."""

from ..bits import as_int, count, lowest
from ..card_sets import FLOORS
from ..jit import inlined, kernel
from ..waste.board import AT_PLACE, DEPTH, IN_TURN
from ..waste.rules import BASES, CARDS, DRAW_SIZE, LOWER, RIVALS
from .network import add_feature, end_item
from .records import TABLE_ROWS, Node, Work
from .waste_nodes import is_turning

_STATUS, _RANK, _WAIT, _DETAIL, _NEXT_DRAWN, _SECOND_DRAWN, _PLAYS_AROUND, _TABLE = range(0, 8 * TABLE_ROWS, TABLE_ROWS)

# A card's status is its place * _WAYS_OUT + how it could leave it. _COVERED adds 1 unless the card starts a draw.
_FACE_DOWN, _BUILT, _ON_FLOOR, _ON_FEW, _ON_MANY, _UP, _TOP_OF_FOUNDATION, _DRAWABLE, _DRAWABLE_NOW, _COVERED = range(
    1, 11
)
_LANDS_AFTER_STOCK, _LANDS, _RISES, _WAYS_OUT = 1, 2, 3, 6


@inlined
def _note_statuses(work: Work, node: Node) -> int:
    """Returns the cards that could be played at once."""
    rules, ranks = work.waste_rules, work.rules.ranks
    built, at_hand, fetchable, playable = node.face & ~node.pinned, node.up | node.drawable, 0, 0
    for rank in range(ranks - 1, -1, -1):
        for group in range(work.rules.foundations):
            card = group * ranks + rank
            bases, bit = rules[BASES + card], 1 << card
            lands = count(node.face & bases) > count(built & rules[RIVALS + card])
            way_out = _LANDS if lands else _LANDS_AFTER_STOCK * (bases & fetchable != 0)
            fetchable |= node.stock & bit if way_out else 0
            playable |= bit if lands | (rules[LOWER + card] & ~node.up == 0) else 0
            way_out += _RISES * (rules[LOWER + card] & ~at_hand == 0)

            depth = work.deal[DEPTH + card] if node.pinned & node.face & bit else 0
            place = _ON_FLOOR + (depth > 0) + (depth > 2) if node.pinned & bit else _BUILT
            place = place if node.face & bit else _FACE_DOWN
            place = _DRAWABLE if node.stock & bit else place
            place = _UP + (node.up & bit << 1 == 0 or rank == ranks - 1) if node.up & bit else place
            work.status[card + 1], work.detail[card + 1] = place * _WAYS_OUT + way_out, depth
    return playable


@inlined
def _note_draw_order(work: Work, node: Node, playable: int) -> None:
    """For each stock card: its place, the card drawn after it, and how many plays come before and after it."""
    draw, size = work.waste_rules[DRAW_SIZE], count(node.stock)
    before, after = 0, count(playable & node.drawable)
    index = in_draw = previous = 0
    for place in range(work.deal[IN_TURN]):
        card = work.deal[AT_PLACE + place]
        if node.stock >> card & 1:
            plays = (playable & node.drawable) >> card & 1
            if not node.drawable >> card & 1:
                work.status[card + 1] += (_COVERED + min(in_draw, 1) - _DRAWABLE) * _WAYS_OUT
            elif in_draw != draw - 1 and index != size - 1:
                work.status[card + 1] += (_DRAWABLE_NOW - _DRAWABLE) * _WAYS_OUT
            after -= plays
            work.detail[card + 1] = 16 + index
            work.extra[card + 1] = (min(in_draw, 2) * 4 + min(before, 3)) * 9 + min(after, 2) * 3 + (size - index) % 3
            work.above[previous], work.above[card + 1] = card + 1, 0
            before, previous, index = before + plays, card + 1, index + 1
            in_draw = 0 if in_draw == draw - 1 else in_draw + 1
    work.above[0] = 0


@kernel
def describe(work: Work, node: Node) -> int:
    """Returns the number of items."""
    rules = work.waste_rules
    playable, in_turn = _note_statuses(work, node), node.stock if work.deal[IN_TURN] else 0
    if in_turn:
        _note_draw_order(work, node, playable)
    face_down, anchors = node.pinned & ~node.face, node.pinned & node.face
    items = features = as_int(0)
    cards = rules[CARDS] & ~node.up
    while cards:
        spot = lowest(cards)
        cards &= cards - 1
        card, beneath = spot + 1, rules[LOWER + spot]
        wait = min(count(beneath & face_down), 4) * 25 + min(count(beneath & anchors), 4) * 5
        features = add_feature(work, features, _STATUS + work.status[card])
        features = add_feature(work, features, _RANK + work.rules.rank[card] * 8 + min(count(beneath & ~node.up), 7))
        features = add_feature(work, features, _WAIT + wait + min(count(beneath & node.stock), 4))
        features = add_feature(work, features, _DETAIL + work.detail[card])
        for relation in range(work.relations):
            status = work.status[work.relatives[card, relation]]
            features = add_feature(work, features, work.relation_table[relation] + status)
        if in_turn >> spot & 1:
            features = add_feature(work, features, _NEXT_DRAWN + work.status[work.above[card]])
            features = add_feature(work, features, _SECOND_DRAWN + work.status[work.above[work.above[card]]])
            features = add_feature(work, features, _PLAYS_AROUND + work.extra[card])
        items = end_item(work, items, features)

    for column in range(work.rules.columns):
        if is_turning(node, column):
            features = add_feature(work, features, _TABLE + min(node.unseen[column], 15))
            items = end_item(work, items, features)
    features = add_feature(work, features, _TABLE + 16 + count(node.face & FLOORS))
    features = add_feature(work, features, _TABLE + 32 + min(count(face_down), 31))
    features = add_feature(work, features, _TABLE + 64 + count(node.stock))
    features = add_feature(work, features, _TABLE + 112 + min(count(playable & (node.drawable | anchors)), 15))
    return end_item(work, items, features)
