"""Tune the searches' weights by an evolution strategy, and print them to be pasted into the source.

python -m benchmarks.tune_weights beam VARIANT [--width 30] [--seconds 60]
python -m benchmarks.tune_weights freecell ATTEMPT [--seconds 60]

A beam is tuned for short lines. A FreeCell attempt, counted from 0, is tuned for few positions on the deals
that the attempts before it give up on. No other benchmark uses these seeds.
"""

import argparse
from collections.abc import Callable, Iterator
from itertools import count, islice
from time import process_time

import numpy as np

from games.engine import VARIANTS, Position, Variant, deal
from games.management.standalone import positive, variant_named
from games.solver.family import Budget
from games.solver.freecell import try_attempts
from games.solver.freecell.attempts import ATTEMPTS
from games.solver.general import beam
from games.solver.general.weights import Weights, weights_for

Values = tuple[int, ...]

PAIRS = 6
SECONDS_A_SEARCH = 60.0
FAILURE_COSTS = 1.3
"""A beam that finds no win counts as this many times the length of a typical one."""


def evolve(
    start: Values, loss: Callable[[Values, list[Position]], float], batches: Iterator[list[Position]], seconds: float
) -> Values:
    """Try mirrored steps on one batch of deals, and move towards those that rank best. The first field stays."""

    def with_values(values: np.ndarray) -> Values:
        return (start[0], *map(round, values))

    chance, values, history = np.random.default_rng(0), np.array(start[1:], float), []
    loss(start, next(batches))
    began = process_time()
    while (spent := (process_time() - began) / seconds) < 1:
        batch, reach = next(batches), 7 * (1 - spent / 2) * (0.5 + abs(values) / 50)
        steps = chance.standard_normal((PAIRS, len(values))) * reach
        steps = np.vstack((steps, -steps))
        losses = np.array([loss(with_values(values + step), batch) for step in steps])
        merits = np.sign(losses - losses[:, None]).mean(axis=1)
        values = values + 1.2 * (1 - 0.6 * spent) * merits @ steps / PAIRS
        history.append(values)
    return with_values(np.mean(history[len(history) * 3 // 4 :], axis=0))


def deals(variant: Variant) -> Iterator[Position]:
    return (deal(variant, f"tune-{number}") for number in count())


def in_batches(positions: Iterator[Position], size: int) -> Iterator[list[Position]]:
    while True:
        yield list(islice(positions, size))


def tune_beam(variant: Variant, width: int, seconds: float) -> Weights:
    def length(position: Position, values: Values) -> int:
        return len(beam.run(variant, position, Budget(SECONDS_A_SEARCH), Weights(*values), width=width).line or ())

    def loss(values: Values, batch: list[Position]) -> float:
        return sum(length(position, values) or failure for position in batch)

    start = weights_for(variant)
    failure = FAILURE_COSTS * np.mean([*islice(filter(None, (length(each, start) for each in deals(variant))), 10)])
    return Weights(*evolve(start, loss, in_batches(deals(variant), 4), seconds))


def tune_freecell(index: int, seconds: float) -> dict[str, int]:
    def loss(values: Values, batch: list[Position]) -> float:
        attempts = np.array([values], ATTEMPTS.dtype)
        results = (try_attempts(position, Budget(SECONDS_A_SEARCH), attempts) for position in batch)
        return sum(result.nodes if result.line else 2 * values[0] for result in results)

    start, every = ATTEMPTS.item(index), deals(VARIANTS["freecell"])
    hard = (each for each in every if not try_attempts(each, Budget(SECONDS_A_SEARCH), ATTEMPTS[:index]).line)
    tuned = evolve(start, loss, in_batches(hard, max(8000 // start[0], 6)), seconds)
    return dict(zip(ATTEMPTS.dtype.names, tuned, strict=True))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    searches = parser.add_subparsers(dest="search", required=True)
    for_beam, for_freecell = searches.add_parser("beam"), searches.add_parser("freecell")
    for_beam.add_argument("variant", type=variant_named)
    for_beam.add_argument("--width", type=positive(int), default=30)
    for_freecell.add_argument("attempt", type=int, choices=range(len(ATTEMPTS)))
    for each in for_beam, for_freecell:
        each.add_argument("--seconds", type=positive(float), default=60.0)
    options = parser.parse_args()
    if options.search == "beam":
        print(tune_beam(options.variant, options.width, options.seconds))
    else:
        print(tune_freecell(options.attempt, options.seconds))


if __name__ == "__main__":
    main()
