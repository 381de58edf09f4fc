"""Train the blind solver's network for a variant, by having it play, and write it to games/solver/blind/networks/.

    python -m benchmarks.train_blind VARIANT --seconds 120 [--start-from VARIANT] [--rate 0.003] [--width 1]

It is temporal-difference learning: each position of a game is pulled toward the values of those that followed it, and
at last toward the result. A new network never wins, so at first a lost game is paid for how far it got.
"""

import argparse
from math import sqrt
from random import Random
from time import thread_time
from typing import Any

import numpy as np

from games.engine import Variant, deal
from games.management.standalone import positive, variant_named
from games.solver.bits import as_bool, as_int, scramble
from games.solver.blind import planning
from games.solver.blind.network import POOLING, probability, second_layer, sum_of_rows
from games.solver.blind.planner import NETWORKS, Planner
from games.solver.blind.planning import NOTHING, Style, work_left
from games.solver.blind.records import (
    NODE,
    OPEN,
    OUTPUT,
    SECOND_BIAS,
    SECOND_LAYER,
    SHORTCUT,
    TABLE_ROWS,
    WEIGHT_ROWS,
    WON,
    Node,
    Work,
)
from games.solver.blind.samples import draw_samples
from games.solver.blind.seen import opening
from games.solver.blind.vectors import WIDTH, plus, row, set_row, times, total, where_positive
from games.solver.blind.vectors import filled as every_lane
from games.solver.jit import inlined, kernel

WHIM = 0.25
"""Exploration: the most that chance adds to the log-odds of a move."""
GAMES_A_DEAL, POSITIONS_A_BATCH = 4, 192
LESSON_SHARE = 0.5
"""Neighbouring positions teach much the same, so only this share of them is learned from."""
MOST_POSITIONS = 2048


@inlined
def _add_to(matrix: Any, index: int, vector: Any) -> None:
    set_row(matrix, index, plus(row(matrix, index), vector))


@kernel
def add_gradient(work: Work, node: Node, target: float, gradient: Any) -> None:
    """Of the cross-entropy between the network's chance for the node and the target."""
    weights, error = work.weights, every_lane(probability(planning.evaluate(work, node)) - target)
    hidden = second_layer(work)
    back = where_positive(hidden, times(error, row(weights, OUTPUT)))
    _add_to(gradient, OUTPUT, times(error, hidden))
    _add_to(gradient, SHORTCUT, times(error, row(work.pooled, 0)))
    _add_to(gradient, SECOND_BIAS, back)
    for lane in range(WIDTH):
        _add_to(gradient, SECOND_LAYER + lane, times(back, every_lane(work.pooled[0, lane])))
        work.pooled[0, lane] = total(times(back, row(weights, SECOND_LAYER + lane)))
    to_items = times(plus(row(work.pooled, 0), times(error, row(weights, SHORTCUT))), every_lane(POOLING))
    start = as_int(0)
    for item in range(work.item_count):
        end = as_int(work.item_ends[item])
        share = where_positive(sum_of_rows(weights, work.features, start, end), to_items)
        for index in range(start, end):
            _add_to(gradient, work.features[index], share)
        start = end


@kernel
def learn_from_game(
    work: Work, nodes: Any, sample: Any, style: Style, seed: int, pay: Any, path: Any, gradient: Any
) -> tuple[int, bool]:
    """Play the first node to the end and add what it teaches to the gradient. Returns the lessons, and if it won."""
    trace, discount, consolation = pay
    node, length, at_first = nodes[0], 0, work_left(work, nodes[0])
    planning.begin_plan(work, nodes)
    while node.kind != WON and length < len(path):
        path[length] = node
        if node.kind == OPEN:
            leaf = planning.search(work, nodes, style, scramble(seed + length), as_bool(False))
            length += 1
            if leaf == NOTHING or planning.is_too_long(work, nodes, leaf):
                break
            # A position's `value` becomes that of its best move, and its `score` that of the move played.
            best = nodes[leaf].value
            for index in range(1, work.nodes):
                if nodes[index].kind != planning.EXPANDED:
                    best = max(best, nodes[index].value)
            path[length - 1].value, path[length - 1].score = best, nodes[leaf].value
            planning.walk_to(work, nodes, leaf)
            # Moves that can be taken back must not learn from each other, or their values would climb without end.
            path[length - 1].depth = work.has_waste or not work.idle_steps or node.kind != OPEN
        else:
            length += 1
            planning.reveal(work, node, sample)
            planning.begin_plan(work, nodes)

    won, lessons = node.kind == WON, as_int(0)
    target = 1.0 if won else consolation * max(1 - work_left(work, node) / at_first, 0) ** 2
    for index in range(length - 1, -1, -1):
        if path[index].kind == OPEN and (won or index < length - 1):
            if path[index].depth:
                target = probability(path[index].value) + trace * (target - probability(path[index].score))
            target = discount * min(max(target, 0.0), 1.0)
        if planning.uniform(seed - index) < LESSON_SHARE:
            add_gradient(work, path[index], target, gradient)
            lessons += 1
    return lessons, won


@kernel
def take_adam_step(weights: Any, gradient: Any, momentum: Any, variance: Any, rate: Any) -> None:
    for index in range(len(weights)):
        slope = gradient[index]
        # The small constants keep idle weights' averages from decaying into subnormal numbers, which are slow.
        momentum[index] += np.float32(0.1) * (slope + np.float32(1e-20) - momentum[index])
        variance[index] += np.float32(0.002) * (slope * slope + np.float32(1e-20) - variance[index])
        weights[index] -= rate * momentum[index] / (sqrt(variance[index]) + np.float32(1e-3))
        gradient[index] = 0


def new_weights() -> Any:
    chance, weights = np.random.default_rng(0), np.zeros((WEIGHT_ROWS, WIDTH), np.float32)
    weights[: 2 * TABLE_ROWS] = chance.normal(0, 0.1, (2 * TABLE_ROWS, WIDTH))
    weights[SECOND_LAYER:] = chance.normal(0, 0.15, (WEIGHT_ROWS - SECOND_LAYER, WIDTH))
    return weights


def train(variant: Variant, weights: Any, options: argparse.Namespace) -> Any:
    planner, chance = Planner(variant, weights), Random()
    work, nodes, path = planner.work, planner.nodes, np.zeros(MOST_POSITIONS, NODE)
    gradient, momentum, variance = np.zeros((3, WEIGHT_ROWS, WIDTH), np.float32)
    flat = work["weights"].reshape(-1), gradient.reshape(-1), momentum.reshape(-1), variance.reshape(-1)
    began, done, lessons, steps, games, wins, reports = 0.0, 0.0, 0, 0, 0, 0, 1
    while done < 1:
        seen = opening(variant, deal(variant, f"train-{chance.getrandbits(48)}"))
        root = planner.load(seen.position, seen.unseen_cards)
        for sample in draw_samples(seen, GAMES_A_DEAL if any(variant.hidden) else 1, games):
            nodes[0] = root
            style = options.width, WHIM * (1 - 0.6 * done), 0.0
            paid = options.trace, options.discount, options.consolation * max(1 - done / options.weaning, 0.0)
            taught, won = learn_from_game(work, nodes, sample, style, chance.getrandbits(60), paid, path, gradient)
            lessons, games, wins = lessons + taught, games + 1, wins + won
        if lessons >= POSITIONS_A_BATCH:
            lessons, steps = 0, steps + 1
            take_adam_step(*flat, np.float32(options.rate * min(steps / 200, 1, 1.5 * (1.01 - done))))
            began = began or thread_time()
            done = (thread_time() - began) / options.seconds
        if done >= reports / 8:
            print(f"{variant.key} {done:4.0%}: won {wins / games:.1%} of {games:,} games", flush=True)
            games, wins, reports = 0, 0, reports + 1
    return work["weights"]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("variant", type=variant_named)
    parser.add_argument("--seconds", type=positive(float), default=120, help="CPU time to train for")
    parser.add_argument("--start-from", type=variant_named, help="carry on from this variant's network")
    parser.add_argument("--rate", type=positive(float), default=0.003, help="the learning rate at its highest")
    parser.add_argument("--width", type=positive(int), default=1, help="nodes that each search expands")
    parser.add_argument("--trace", type=float, default=0.8, help="how much of a target comes from further on")
    parser.add_argument("--discount", type=float, default=1.0, help="what each move multiplies a win's worth by")
    parser.add_argument("--consolation", type=float, default=0.0, help="the worth of a game lost at its last card")
    parser.add_argument("--weaning", type=float, default=0.3, help="the share of the time over which that falls to 0")
    options = parser.parse_args()
    weights = Planner(options.start_from).work["weights"] if options.start_from else new_weights()
    weights = train(options.variant, weights, options)
    np.savez_compressed(NETWORKS / f"{options.variant.key}.npz", weights=weights.astype(np.float16))


if __name__ == "__main__":
    main()
