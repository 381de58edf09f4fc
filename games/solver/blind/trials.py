"""Many quick tries at one deal. They run inside a kernel and keep no lines."""

from statistics import fmean
from typing import Any

import numpy as np

from games.engine import Position, Variant

from .planner import planner_for
from .planning import Style
from .players import Strength, play_blind, style_of
from .playouts import TO_THE_END
from .samples import card_numbers, in_slots, unseen_counts
from .seen import opening

_CAREFUL: Style = 8, 0.1, 0.0


def try_deal(variant: Variant, deal: Position, style: Style, tries: int, seed: int = 0) -> Any:
    """A row for each try: 1 for a win or else 0, then its `work_left`."""
    seen, planner, number = opening(variant, deal), planner_for(variant), card_numbers(variant)
    root = planner.load(seen.position, seen.unseen_cards)
    hidden = np.array([number[card] for card in in_slots(deal, unseen_counts(variant, seen.position))], np.uint8)
    return planner.play_out(root, np.tile(hidden, (tries, 1)), style, seed, TO_THE_END)


def win_shares(variant: Variant, deal: Position, tries: int = 24, *, expert_games: int = 0) -> dict[Strength, float]:
    """The share of tries, with no undo, in which each strength wins a deal.

    One game of the expert's costs as much as hundreds of the others', so it plays only the `expert_games` asked for, or
    one if no card is hidden. With none, its share is that of a careful player with the same network and no samples, who
    wins less often: docs/solver/blind.md says by how much.
    """
    shares = {
        each: _share(variant, deal, style_of(variant, each), tries) for each in Strength if each < Strength.EXPERT
    }
    if games := expert_games or int(not opening(variant, deal).unseen_cards):
        expert = fmean(play_blind(variant, deal, Strength.EXPERT, seed).won for seed in range(games))
    else:
        expert = _share(variant, deal, _CAREFUL, tries)
    return shares | {Strength.EXPERT: expert}


def _share(variant: Variant, deal: Position, style: Style, tries: int) -> float:
    return float(try_deal(variant, deal, style, tries)[:, 0].mean())
