"""The way from Python to the planning kernels."""

import threading
from functools import lru_cache
from itertools import accumulate, chain
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from games.engine import Card, Move, Position, Variant

from ..card_sets import numbers
from ..general.board import (
    CARD_MASK,
    CARD_SHIFT,
    DRAW_MOVE,
    FIRST_CELL,
    PILE_MASK,
    TARGET_SHIFT,
    decode_line,
    encode,
    rules_for,
)
from ..open_columns import rules as open_rules
from ..waste import rules as waste_rules
from ..waste.board import DEAL_WORDS
from ..waste.line import moves_of, write_line
from . import board_nodes, planning, playouts, waste_nodes
from .methods import method_for, most_alike
from .planning import Style
from .records import MOST_NODES, NODE, OPEN, REVEALS, STOCK_PILE, TABLE_ROWS, WON, WORK, Node
from .samples import Samples, card_numbers, unseen_counts
from .seen import filled

NETWORKS = Path(__file__).with_name("networks")
_FIRST_RELATION_TABLE = 8
_CACHE_LINE = 64


class Option(NamedTuple):
    """A plan: its steps, and the node that they lead to."""

    end: Node
    steps: list[list[int]]

    @property
    def wins(self) -> bool:
        return bool(self.end["kind"] == WON)


def _relatives(variant: Variant, card: Card) -> list[list[Card]]:
    """The cards whose whereabouts matter most to this one, by relation."""
    pack, takes = variant.pack, variant.takes

    def in_its_group(step: int) -> list[Card]:
        return [other for other in pack.rank if other[1] == card[1] and pack.rank[other] == pack.rank[card] + step]

    def bases_of(*cards: Card) -> list[Card]:
        return [base for base in pack.rank if not set(cards).isdisjoint(takes[base])]

    bases = bases_of(card)
    alike = [other for other in pack.rank if other != card and (bases_of(other), takes[other]) == (bases, takes[card])]
    return [
        in_its_group(-1),
        in_its_group(1),
        [base for base in bases if base[1] != card[1]][:2],
        [other for other in takes[card] if other[1] != card[1]][:2],
        alike[:1],
        bases_of(*bases)[:2],
        in_its_group(-2) if len(takes[card]) < 2 else [],
    ]


class Planner(threading.local):
    """A variant's network and a search's memory, made once for each thread. It holds one position at a time."""

    def __init__(self, variant: Variant, weights: Any = None) -> None:
        self.variant, self.has_waste = variant, waste_rules.handles(variant)
        self.is_one_way = open_rules.handles(variant) and open_rules.is_one_way(variant)
        memory = np.zeros(WORK.itemsize + _CACHE_LINE, np.uint8)
        start = -memory.ctypes.data % _CACHE_LINE
        self.work = work = memory[start : start + WORK.itemsize].view(WORK)[0]
        work["rules"], work["has_waste"] = rules_for(variant), self.has_waste
        for name in "greed", "reluctance", "hopeless":
            work[name] = getattr(method_for(variant), name)
        if weights is None:
            with np.load(NETWORKS / f"{most_alike(variant).key}.npz") as saved:
                weights = saved["weights"]
        work["weights"] = weights
        if self.has_waste:
            work["waste_rules"] = waste_rules.encode_rules(variant)
        self._note_relatives()
        self.nodes = np.zeros(MOST_NODES, NODE)
        self._root, self._scratch = np.zeros(1, NODE), np.zeros((3, max(4 * MOST_NODES, DEAL_WORDS)), np.int64)
        self._layout = self._first_steps = b""

    def _note_relatives(self) -> None:
        work, number = self.work, card_numbers(self.variant)
        relatives = [_relatives(self.variant, card) for card in number]
        for table, by_card in enumerate(zip(*relatives, strict=True), _FIRST_RELATION_TABLE):
            for index in range(max(map(len, by_card))):
                for card, others in zip(number, by_card, strict=True):
                    if index < len(others):
                        work["relatives"][number[card], work["relations"]] = number[others[index]]
                work["relation_table"][work["relations"]] = table * TABLE_ROWS
                work["relations"] += 1

    def load(self, position: Position, unseen_cards: list[Card], *, deals: bool = False) -> Node:
        """Take a position with `??` for these cards, none of them in a waste or its stock. Returns its node.

        A `??` at the end of a column is a card that is about to turn. With `deals`, the stock is about to be dealt.
        """
        variant, work, root = self.variant, self.work, self._root[0]
        root["unseen"] = counts = unseen_counts(variant, position)
        work["first_slot"] = [0, *accumulate(counts[:STOCK_PILE])]
        position = filled(position, unseen_cards)
        if self.has_waste:
            columns, drawn = position.columns, len(position.waste)
            cards = map(numbers(variant).__getitem__, chain(*columns, position.waste, position.stock))
            self._layout = bytes(
                [len(columns), drawn, *map(max, position.hidden, counts, strict=False), *map(len, columns), *cards]
            )
            in_turn = drawn + len(position.stock) if variant.draw > 1 else 0
            self._first_steps = self._waste_steps(waste_nodes.load(work, root, self._layout, in_turn))
        else:
            root["board"], root["deals"] = encode(variant, position), deals
            board_nodes.load(work, root)
        self._rewind()
        return root

    def plan(self, style: Style, seed: int) -> bool:
        """Choose the steps up to the next unseen card or the win, which leaves their end as the first node."""
        self._rewind()
        return planning.finish_plan(self.work, self.nodes, style, seed)

    def options(self, width: int, most: int, whim: float = 0.0, seed: int = 0, *, lean: bool = False) -> list[Option]:
        """The best few plans, best first, or none. `lean` passes over those with a move that could wait."""
        work, nodes, found, style = self.work, self.nodes, [], (width, whim, 0.0)
        self._rewind()
        if nodes[0]["kind"] == OPEN:
            leaf = planning.search(work, nodes, style, seed, False)
            if leaf == planning.NOTHING:
                return []
            tree = nodes[: work["nodes"]]
            ends = np.flatnonzero(tree["kind"] >= REVEALS)
            if lean and self.is_one_way:
                ends = ends[~self._could_wait(tree, ends)]
            for end in ends[np.argsort(-tree["score"][ends], kind="stable")[:most]].tolist():
                found.append(Option(tree[end].copy(), self._steps_to(end)))
            if nodes[leaf]["kind"] != OPEN:
                return found
            # The most promising line goes on beyond this search.
            planning.walk_to(work, nodes, leaf)
        if planning.finish_plan(work, nodes, style, seed):
            last = nodes[0].copy()
            last["value"] = planning.evaluate(work, last)
            last["score"] = last["value"] - planning.STEP_COST * work["plan_length"]
            last["score"] += work["greed"] * last["progress"] - work["reluctance"] * last["deals"]
            if all(last["key"] != option.end["key"] for option in found):
                found.append(Option(last, self.planned_steps()))
        return sorted(found, key=lambda option: -option.end["score"])[:most]

    def planned_steps(self) -> list[list[int]]:
        return self.work["plan"][: self.work["plan_length"]].tolist()

    def moves(self, steps: list[list[int]]) -> list[Move]:
        """Steps from the loaded position as moves. Only those up to the first that shows a card can be relied on."""
        if not self.has_waste:
            return list(decode_line(step for step, _ in steps))
        work, node, taken = self.work, self._root.copy()[0], bytearray(self._first_steps)
        for step, brought in steps:
            taken += self._waste_steps(waste_nodes.take_step(work, node, step, brought))
        deal, space, line = self._scratch
        # `write_line` expects a whole win, and notes each card's last step here. One with none counts as staying.
        space.fill(len(taken))
        rules = waste_rules.encode_rules(self.variant)
        entries = write_line(rules, self._layout, deal, np.frombuffer(taken, np.uint8), space, line)
        return list(chain.from_iterable(map(moves_of, line[:entries].tolist())))

    def play_out(self, start: Node, samples: Samples, style: Style, seed: int, horizon: int) -> Any:
        """A row for each sample: what its game was worth, and how much was left to do."""
        results = np.empty((len(samples), 2))
        playouts.play_out(self.work, self.nodes, start, samples, style, seed, horizon, results)
        return results

    def _rewind(self) -> None:
        self.nodes[:1] = self._root
        planning.begin_plan(self.work, self.nodes)

    def _could_wait(self, tree: Any, ends: Any) -> NDArray[np.bool_]:
        """For each of these plans, whether another is the same but for one move, which is better made after looking.

        Where each card has one base, a position depends on which cards have moved and not on their order. So the
        shorter plan can still make that move, if any cards that it deals land on the same ones.
        """
        steps, moved = tree["step"][1:], [frozenset[int]()]
        if ((steps == DRAW_MOVE) & ~tree["deals"][1:]).any():
            # A stock that was seen before an undo is dealt in the middle of a plan, and then the order does matter.
            return np.zeros(len(ends), bool)
        built = np.where((steps >> TARGET_SHIFT & PILE_MASK) < FIRST_CELL, steps >> CARD_SHIFT & CARD_MASK, 0)
        for parent, card in zip(tree["parent"][1:].tolist(), built.tolist(), strict=True):
            moved.append(moved[parent] | {card} if card else moved[parent])
        last_cards = tree["board"]["top"][ends, : self.variant.draw].astype(int)
        dealt_on = np.where(tree["deals"][ends, None], last_cards, -1).tolist()
        plans = [(moved[end], *tops) for end, tops in zip(ends.tolist(), dealt_on, strict=True)]
        known = set(plans)
        return np.array([any((cards - {card}, *tops) in known for card in cards) for cards, *tops in plans], bool)

    def _steps_to(self, index: int) -> list[list[int]]:
        steps = []
        while index:
            node = self.nodes[index]
            steps.append([int(node["step"]), int(node["brought"])])
            index = node["parent"]
        return steps[::-1]

    def _waste_steps(self, count: int) -> bytes:
        return self.work["waste_steps"][:count].tobytes()


planner_for = lru_cache(maxsize=16)(Planner)
