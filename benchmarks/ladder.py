"""Whether ladder ratings put the blind solver's four strengths in the right order after 30 games.

    python -m benchmarks.ladder [VARIANT ...] [--seconds N] [--deals N] [--trials N]

For each variant it deals, measures and plays winnable deals until it has enough or its CPU time is spent. Each strength
plays each deal once, by the real player and not by the quick tries that measure the deal. A trial then takes four
newcomers, one of each strength, through 30 games on deals drawn from those, chosen and rated by the ladder's own code.
"""

import argparse
from collections.abc import Iterator, Sequence
from itertools import count, pairwise
from random import Random
from statistics import fmean
from time import thread_time
from typing import NamedTuple

from competitions.ladder import rating
from competitions.ladder.rating import Skill
from games.engine import VARIANTS, Variant, deal
from games.management.standalone import positive, variant_named
from games.solver.blind import Strength, hindsight, play_blind, warm_up, win_shares

GAMES = 30
CHOICES = 5
"""The measured deals that the ladder has to choose from. A server's supply holds at least six."""
SOLVER_NODES = 30_000


class Played(NamedTuple):
    deal: Skill
    won: list[bool]
    """By each strength, weakest first."""


def played_deals(variant: Variant) -> Iterator[Played | None]:
    """None for a seed that was not proven winnable, so that the caller can watch the time."""
    for number in count(1):
        cards = deal(variant, f"ladder-{number}")
        if not hindsight.solve_known(variant, cards, SOLVER_NODES).line:
            yield None
            continue
        shares = win_shares(variant, cards, rating.TRIES)
        won = [play_blind(variant, cards, strength, seed=number).won for strength in Strength]
        yield Played(rating.of_deal([shares[strength] for strength in Strength]), won)


def climb(deals: Sequence[Played], strength: int, chance: Random) -> float:
    """A newcomer's rating after 30 games. Deals are drawn with replacement, so that a small set gives many trials."""
    player, supply = Skill(), chance.choices(deals, k=CHOICES)
    for _ in range(GAMES):
        game = supply.pop(rating.best_match(player, [each.deal for each in supply]))
        player = rating.after(player, game.deal, won=game.won[strength])
        # As on a server, the deal that was passed over longest makes room too.
        supply = supply[1:] + chance.choices(deals, k=2)
    return player.mu


def trials(deals: Sequence[Played], count: int) -> list[list[float]]:
    """For each trial, the four ratings, weakest strength first."""
    chance = Random(1)
    return [[climb(deals, strength, chance) for strength in range(len(Strength))] for _ in range(count)]


def share_in_order(ratings: list[list[float]]) -> float:
    return fmean(all(round(low) < round(high) for low, high in pairwise(trial)) for trial in ratings)


def measure(variant: Variant, options: argparse.Namespace) -> None:
    warm_up(variant)
    began, deals = thread_time(), []
    for played in played_deals(variant):
        deals += [played] if played else []
        if len(deals) == options.deals or thread_time() - began > options.seconds:
            break
    if len(deals) < GAMES:
        print(f"| `{variant.key}` | {len(deals)} | too few deals: raise --seconds | | |", flush=True)
        return
    ratings = trials(deals, options.trials)
    wins = ", ".join(f"{fmean(column):.0%}" for column in zip(*(each.won for each in deals), strict=True))
    means = ", ".join(f"{fmean(column):.0f}" for column in zip(*ratings, strict=True))
    print(f"| `{variant.key}` | {len(deals)} | {wins} | {means} | {share_in_order(ratings):.0%} |", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("variants", nargs="*", type=variant_named, default=VARIANTS.values())
    parser.add_argument("--seconds", type=positive(float), default=30, help="CPU time for each variant's deals")
    parser.add_argument("--deals", type=positive(int), default=300, help="the most for each variant")
    parser.add_argument("--trials", type=positive(int), default=300)
    options = parser.parse_args()
    print("| Variant | Deals | Won, weakest first | Mean ratings | In order |\n|---|--:|---|---|--:|")
    for variant in options.variants:
        measure(variant, options)


if __name__ == "__main__":
    main()
