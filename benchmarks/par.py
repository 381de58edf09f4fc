"""How much a larger budget shortens par, on deals that nothing has been tuned on.

python -m benchmarks.par [--deals 10] [--budget 1] [--times 10] [VARIANT ...]
"""

import argparse
import secrets
from itertools import islice
from time import thread_time

import numpy as np

from benchmarks.calibrate_difficulty import winnable_deals
from games.engine import VARIANTS, Variant
from games.management.standalone import positive, variant_named
from games.solver import par


def measure(variant: Variant, prefix: str, deals: int, budget: float, times: float) -> str:
    rows: list[tuple[float, ...]] = []
    for position, line in islice(winnable_deals(variant, prefix), deals):
        if not rows:
            # Loads or compiles the kernels, which is not what is being timed.
            par.shorten(variant, position, line, budget=0.05)
        began = thread_time()
        usual = par.shorten(variant, position, line, budget=budget)
        seconds = thread_time() - began
        best = usual if usual.par_proven else par.shorten(variant, position, line, budget=budget * times)
        rows.append((len(line), len(usual.line or ()), len(best.line or ()), usual.par_proven, seconds))
    given, pars, longer, proven, seconds_each = np.array(rows).T
    gains = 1 - np.minimum(longer, pars) / pars
    return (
        f"{variant.key:12} {given.mean():6.1f} {pars.mean():6.1f} {longer.mean():6.1f} {gains.mean():6.1%} "
        f"{gains.max():6.1%} {proven.mean():6.0%} {seconds_each.max():6.2f}"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("variants", nargs="*", metavar="VARIANT", type=variant_named, default=VARIANTS.values())
    parser.add_argument("--deals", type=positive(int), default=10)
    parser.add_argument("--budget", type=positive(float), default=1.0)
    parser.add_argument("--times", type=positive(float), default=10.0)
    parser.add_argument("--seeds", default=secrets.token_hex(3), help="what the seeds start with (default: random)")
    options = parser.parse_args()
    print(f"Seeds {options.seeds}-0 onwards, {options.budget:g} s against {options.budget * options.times:g} s")
    print(f"{'':12}", *(f"{title:>6}" for title in ("given", "par", "longer", "gain", "most", "proven", "most s")))
    for variant in options.variants:
        print(measure(variant, options.seeds, options.deals, options.budget, options.times), flush=True)


if __name__ == "__main__":
    main()
