"""Write games/solver/difficulty.json, or with --check see how deals that it was not made from fall into levels.

The check also says how often the casual player wins the deals of each level.

python -m benchmarks.calibrate_difficulty [--deals 600] [--check] [VARIANT ...]
"""

import argparse
import json
from collections import Counter
from collections.abc import Iterator
from itertools import count, islice
from time import thread_time

import numpy as np

from games.engine import VARIANTS, Move, Position, Variant, deal
from games.management.standalone import positive, variant_named
from games.solver import difficulty, search
from games.solver.answers import Level
from games.solver.blind.players import Strength, style_of
from games.solver.blind.trials import try_deal

QUANTILES = 21
SOLVE_BUDGET = 1.0


def winnable_deals(variant: Variant, prefix: str) -> Iterator[tuple[Position, tuple[Move, ...]]]:
    for number in count():
        position = deal(variant, f"{prefix}-{number}")
        if line := search.solve(variant, position, budget=SOLVE_BUDGET).line:
            yield position, line


def calibrate(variant: Variant, deals: int) -> None:
    values = [difficulty.hardness(variant, *won) for won in islice(winnable_deals(variant, "calibrate"), deals)]
    calibration = json.loads(difficulty.CALIBRATION.read_text()) if difficulty.CALIBRATION.exists() else {}
    calibration[variant.key] = np.quantile(values, np.linspace(0, 1, QUANTILES)).round(5).tolist()
    rows = ",\n".join(f'  "{key}": {json.dumps(calibration[key])}' for key in VARIANTS if key in calibration)
    difficulty.CALIBRATION.write_text(f"{{\n{rows}\n}}\n")
    print(f"{variant.key:12} quartiles {np.quantile(values, (0.25, 0.5, 0.75)).round(3)}", flush=True)


def check(variant: Variant, deals: int) -> None:
    levels: Counter[Level] = Counter()
    seconds, wins = [], {level: list[float]() for level in Level}
    for won in islice(winnable_deals(variant, "check"), deals):
        began = thread_time()
        level = difficulty.rate(variant, *won).level
        seconds.append(thread_time() - began)
        levels[level] += 1
        # Another seed, so that these are not the tries that gave the level.
        wins[level] += try_deal(variant, won[0], style_of(variant, Strength.CASUAL), 20, 10**6)[:, 0].tolist()
    shares = "  ".join(
        f"{level} {levels[level] / deals:4.0%} (won {np.mean(wins[level] or [0]):3.0%})" for level in Level
    )
    print(f"{variant.key:12} {shares}  median {np.median(seconds) * 1e3:.0f} ms", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("variants", nargs="*", metavar="VARIANT", type=variant_named, default=VARIANTS.values())
    parser.add_argument("--deals", type=positive(int), default=600)
    parser.add_argument("--check", action="store_true")
    options = parser.parse_args()
    for variant in options.variants:
        (check if options.check else calibrate)(variant, options.deals)


if __name__ == "__main__":
    main()
