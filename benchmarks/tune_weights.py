"""Tune the general family's weights by an evolution strategy, and print them to be pasted into the source.

python -m benchmarks.tune_weights beam VARIANT [--width 30] [--seconds 60]
python -m benchmarks.tune_weights sprint ATTEMPT [--seconds 60]

A beam is tuned for short lines. A sprint's attempt, counted from 0, is tuned for few positions on the FreeCell deals
that the attempts before it give up on. No other benchmark uses these seeds.
"""

import argparse
from collections.abc import Callable, Iterator
from functools import partial
from itertools import count, islice
from time import process_time
from typing import TypeVar

import numpy as np

from games.engine import VARIANTS, Position, Variant, deal
from games.management.standalone import positive, variant_named
from games.solver.general import beam, sprint
from games.solver.general.sprint.attempts import ATTEMPTS, Attempt, as_records
from games.solver.general.weights import Weights, weights_for

Tuned = TypeVar("Tuned", Weights, Attempt)

PAIRS = 6
BUDGET = 60.0
FAILURE_COSTS = 1.3
"""A beam that finds no win counts as this many times the length of a typical one."""


def evolve(
    start: Tuned, loss: Callable[[Tuned, list[Position]], float], batches: Iterator[list[Position]], seconds: float
) -> Tuned:
    """Try mirrored steps on one batch of deals, and move towards those that rank best. The first field stays."""

    def with_values(values: np.ndarray) -> Tuned:
        return type(start)(start[0], *map(round, values))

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
    search, start = partial(beam.run, variant, width=width, budget=BUDGET), weights_for(variant)
    lines = filter(None, (search(position, start).line for position in deals(variant)))
    failure = FAILURE_COSTS * np.mean([len(line) for line in islice(lines, 10)])

    def loss(weights: Weights, batch: list[Position]) -> float:
        return sum(len(search(position, weights).line or ()) or failure for position in batch)

    return evolve(start, loss, in_batches(deals(variant), 4), seconds)


def tune_sprint(index: int, seconds: float) -> Attempt:
    search, start = partial(sprint.run, budget=BUDGET), ATTEMPTS[index]
    earlier = as_records(ATTEMPTS[:index])
    hard = (position for position in deals(VARIANTS["freecell"]) if not search(position, attempts=earlier).line)

    def loss(attempt: Attempt, batch: list[Position]) -> float:
        results = (search(position, attempts=as_records([attempt])) for position in batch)
        return sum(result.nodes if result.line else 2 * attempt.nodes for result in results)

    return evolve(start, loss, in_batches(hard, max(8000 // start.nodes, 6)), seconds)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    searches = parser.add_subparsers(dest="search", required=True)
    for_beam, for_sprint = searches.add_parser("beam"), searches.add_parser("sprint")
    for_beam.add_argument("variant", type=variant_named)
    for_beam.add_argument("--width", type=positive(int), default=30)
    for_sprint.add_argument("attempt", type=int, choices=range(len(ATTEMPTS)))
    for each in for_beam, for_sprint:
        each.add_argument("--seconds", type=positive(float), default=60.0)
    options = parser.parse_args()
    if options.search == "beam":
        print(tune_beam(options.variant, options.width, options.seconds))
    else:
        print(tune_sprint(options.attempt, options.seconds))


if __name__ == "__main__":
    main()
