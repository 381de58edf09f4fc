"""Many quick tries at one deal. They run inside a kernel and keep no lines."""

from typing import Any

import numpy as np

from games.engine import Position, Variant

from .planner import planner_for
from .planning import Style
from .players import Strength, sloppy_style, style_of
from .playouts import TO_THE_END
from .samples import card_numbers, in_slots, unseen_counts
from .seen import opening

_EXPERT_STAND_IN = 0.04


def try_deal(variant: Variant, deal: Position, style: Style, tries: int, seed: int = 0) -> Any:
    """A row for each try: 1 for a win or else 0, then the cards that were left to see or to send up."""
    seen, planner, number = opening(variant, deal), planner_for(variant), card_numbers(variant)
    root = planner.load(seen.position, seen.unseen_cards)
    hidden = np.array([number[card] for card in in_slots(deal, unseen_counts(variant, seen.position))], np.uint8)
    return planner.play_out(root, np.tile(hidden, (tries, 1)), style, seed, TO_THE_END)


def win_shares(variant: Variant, deal: Position, tries: int = 24) -> dict[Strength, float]:
    """The share of tries, with no undo, in which each strength wins a deal.

    One game of the expert's costs as much as hundreds of these and has next to no chance in it. So its share is that of
    a careful player who uses the same network, without playouts, and who wins a little less often.
    """
    styles: dict[Strength, Style] = {
        strength: style_of(variant, strength) for strength in Strength if strength is not Strength.EXPERT
    }
    styles[Strength.EXPERT] = 4, sloppy_style(_EXPERT_STAND_IN)[1], 0.0
    return {strength: float(try_deal(variant, deal, style, tries)[:, 0].mean()) for strength, style in styles.items()}
