"""Games played blind inside one kernel, on layouts that the caller supplies."""

from typing import Any

from ..bits import scramble
from ..jit import kernel
from .network import probability
from .planning import Style, begin_plan, evaluate, finish_plan, reveal, unseen_cards, work_left
from .records import WON, Node, Work

TO_THE_END = 1000
"""A horizon that no game reaches."""


@kernel
def play_out(
    work: Work, nodes: Any, start: Node, samples: Any, style: Style, seed: int, horizon: int, results: Any
) -> None:
    """Play from `start` once on each sample, for at most `horizon` plans.

    A row of `results` gets the game's worth (1, 0, or the network's chance at the horizon) and its `work_left`. The
    player's whims depend on the seed and the sample's row alone, so that different starts meet the same luck.
    """
    for game in range(len(samples)):
        nodes[0] = start
        node, plans, is_alive = nodes[0], 0, True
        while is_alive and node.kind != WON and plans < horizon:
            reveal(work, node, samples[game])
            begin_plan(work, nodes)
            is_alive = finish_plan(work, nodes, style, scramble(scramble(seed + game) + unseen_cards(node)))
            plans += 1
        results[game, 0] = 1.0 if node.kind == WON else probability(evaluate(work, node)) if is_alive else 0.0
        results[game, 1] = work_left(work, node)
