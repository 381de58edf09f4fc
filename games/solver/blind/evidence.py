"""How lucky a game's moves were, as evidence that the player knew the hidden cards.

Between one new card and the next, take the layouts that fit the cards seen and in which the position could be won, and
the share of them in which it still can after the moves made. Luck is divided by that share if the real game is still
winnable, and drops to 0 if it is not. To a player who sees no hidden card the real layout is just one more of those, so
whatever the player's strength, luck has a mean of at most 1 and passes N at most once in N games.

The share is counted with the real layout among the samples. That keeps the mean at 1 however few samples there are.
"""

from collections.abc import Iterable

import numpy as np

from games.engine import DRAW, Position, Variant

from . import hindsight
from .hindsight import LOST, WINNABLE
from .methods import method_for
from .samples import card_numbers, draw_samples, in_slots, unseen_counts
from .seen import Action, Dealer, Seen

_SAMPLES, _MOST_BATCHES = 64, 12
_MOST_ABANDONED = 3
"""Each branch that the player leaves is one more position to solve for every sample, so counting stops after these."""


def luck(variant: Variant, deal: Position, actions: Iterable[Action | str]) -> float:
    """Of a game's whole history. Its final line alone would make every honest player who undoes look lucky.

    It is 1 where there is no evidence to be had: FreeCell hides no card, and nearly every Spider layout can be won.
    """
    if not hindsight.is_quick(variant):
        return 1.0
    dealer, total = Dealer(variant, deal), 1.0
    seen, start, start_line = dealer.seen, deal, dealer.line.copy()
    abandoned: list[Position] = []
    for action in actions:
        before = dealer.position
        if not dealer.act(action):
            continue
        went_back = dealer.line[: len(start_line)] != start_line
        if went_back or any(move != DRAW for move in dealer.line[len(start_line) :]):
            # A deal onto the columns may complete a run in one layout and not in another, so it is left out.
            end = before if dealer.line[-1] == DRAW else dealer.position
            total *= _luck_between(seen, [start, *abandoned], end)
        abandoned += [start] * went_back
        if not total or len(abandoned) > _MOST_ABANDONED:
            break
        seen, start, start_line = dealer.seen, dealer.position, dealer.line.copy()
    return total


def _luck_between(seen: Seen, winnable: list[Position], end: Position) -> float:
    """`winnable` are the real positions that are known to be so if luck is still above 0, the one `seen` first."""
    variant, nodes = seen.variant, method_for(seen.variant).solver_nodes
    slots = in_slots(winnable[0], unseen_counts(variant, seen.position))
    real = np.array([[card_numbers(variant)[card] for card in slots]], np.uint8)
    # The real layout must pass just the test that samples do. If it is too hard for that, these moves go uncounted.
    if any(hindsight.verdicts(variant, position, slots, real, nodes)[0] != WINNABLE for position in winnable):
        return 1.0
    if hindsight.verdicts(variant, end, slots, real, nodes)[0] == LOST:
        return 0.0
    before = after = 1
    for batch in range(_MOST_BATCHES):
        samples = draw_samples(seen, _SAMPLES, batch)
        for position in winnable:
            samples = samples[hindsight.verdicts(variant, position, slots, samples, nodes) == WINNABLE]
        before += len(samples)
        after += int((hindsight.verdicts(variant, end, slots, samples, nodes) != LOST).sum())
        if before > _SAMPLES:
            break
    return before / after
