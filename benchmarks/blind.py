"""Measure the blind solver, and fit the figures in games/solver/blind/fitted.json.

    python -m benchmarks.blind play VARIANT --deals N [--first-seed N] [--winnable] [--rows FILE]
    python -m benchmarks.blind calibration FILE... [--svg FILE] [--fit]
    python -m benchmarks.blind strengths [VARIANT ...] [--fit]
    python -m benchmarks.blind ceiling purple-hard
    python -m benchmarks.blind review [VARIANT ...]
    python -m benchmarks.blind luck [VARIANT ...]

`play` has the expert play consecutive seeds. With --rows it also notes the chance given to a few positions of each
game, and `calibration` sets those against the results.
"""

import argparse
import json
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from itertools import count, islice
from pathlib import Path
from random import Random
from time import thread_time
from typing import Any

import numpy as np

from benchmarks import calibration_chart
from games.engine import DRAW, VARIANTS, Move, Position, Variant, deal, replay
from games.management.display import duration, interval
from games.management.standalone import positive, variant_named
from games.solver.answers import Verdict
from games.solver.blind import Seen, Strength, chances, hindsight, luck, play_blind, seen_along, warm_up, win_shares
from games.solver.blind.methods import FITTED, fitted_for
from games.solver.blind.planner import planner_for
from games.solver.blind.players import sloppy_style
from games.solver.blind.records import MOST_NODES
from games.solver.blind.samples import draw_samples, in_slots, unseen_counts
from games.solver.blind.seen import Dealer
from games.solver.blind.trials import try_deal
from games.solver.survey import share_interval

SHARES_OF_CAREFUL = 0.15, 0.42, 0.7
"""The weaker strengths are fitted to win these shares of what a player with no whims or oversights does."""
HIGHER_SHARES = dict.fromkeys(["scorpion", "freecell", "spider-2"], (0.2, 0.55, 0.95))
"""In these the expert is far ahead of that player, which leaves more room between the strengths."""
FEWEST_WINS, PLAIN_SLOPPINESS = 0.05, [0.45, 0.3, 0.15]
"""Where that player wins too seldom for a fit, they get this sloppiness."""
POSITIONS_A_GAME = 2
SOLVER_NODES = 300_000
QUICK_DEALS = 40
"""For each deal whose first choice is tried, `ceiling` only solves this many."""


def timed[Result](call: Callable[[], Result]) -> tuple[Result, float]:
    began = thread_time()
    return call(), thread_time() - began


def winnable_deals(variant: Variant, prefix: str) -> Iterator[tuple[Position, tuple[Move, ...]]]:
    for number in count():
        cards = deal(variant, f"{prefix}-{number}")
        if line := hindsight.solve_known(variant, cards, SOLVER_NODES // 10).line:
            yield cards, line


def save_fitted(variant: Variant, **figures: Any) -> None:
    fitted = json.loads(FITTED.read_text())
    fitted[variant.key] = fitted.get(variant.key, {}) | figures
    rows = ",\n".join(f'  "{key}": {json.dumps(fitted[key])}' for key in VARIANTS if key in fitted)
    FITTED.write_text(f"{{\n{rows}\n}}\n")
    fitted_for.cache_clear()


def play(options: argparse.Namespace) -> None:
    variant, wins, deals, seconds, rows = options.variant, 0, 0, 0.0, []
    warm_up(variant)
    for seed in count(options.first_seed):
        cards = deal(variant, str(seed))
        is_lost = hindsight.is_quick(variant) and is_proven_lost(variant, cards)
        if is_lost and options.winnable:
            continue
        played, taken = timed(partial(play_blind, variant, cards))
        wins, deals, seconds = wins + played.won, deals + 1, seconds + taken
        # The moves to ask about are drawn without regard to the game's length, which would give away its result.
        for moves in Random(seed).sample(range(len(variant.pack.cards) * 2), POSITIONS_A_GAME * bool(options.rows)):
            if moves <= len(played.line) - played.won:
                seen = Seen.after(variant, cards, played.line[:moves])
                for promised in [False] * (not options.winnable) + [True] * (not is_lost):
                    chance = chances(replace(seen, promised=promised)).chance
                    rows.append({"variant": variant.key, "promised": promised, "chance": chance, "won": played.won})
        if deals == options.deals:
            break
    print(
        f"{variant.key}: won {wins:,} of {deals:,}{' winnable' * options.winnable} deals, {wins / deals:.1%} "
        f"({interval(*share_interval(wins, deals))}), in {duration(seconds / deals)} a game",
        flush=True,
    )
    if options.rows:
        with options.rows.open("a") as file:
            file.writelines(json.dumps(row) + "\n" for row in rows)


def is_proven_lost(variant: Variant, cards: Position) -> bool:
    return hindsight.solve_known(variant, cards, SOLVER_NODES).verdict is Verdict.UNWINNABLE


def calibration(options: argparse.Namespace) -> None:
    rows = [json.loads(line) for path in options.files for line in path.read_text().splitlines()]
    print(calibration_chart.markdown(rows))
    if options.svg:
        options.svg.write_text(calibration_chart.svg(rows), encoding="utf-8")
    for key in sorted({row["variant"] for row in rows}) if options.fit else ():
        slope, shift = refitted([row for row in rows if row["variant"] == key and 0.01 < row["chance"] < 0.99])
        old = fitted_for(VARIANTS[key])
        save_fitted(VARIANTS[key], slope=round(slope * old.slope, 2), shift=round(slope * old.shift + shift, 2))


def refitted(rows: list[dict[str, Any]]) -> tuple[float, float]:
    """Logistic regression of the results on the chances' log-odds, by Newton's method, pulled toward no change."""
    chance, won = np.array([[row["chance"], row["won"]] for row in rows]).reshape(-1, 2).T
    inputs, unchanged, pull = np.column_stack([np.log(chance / (1 - chance)), np.ones(len(rows))]), [1.0, 0.0], 4.0
    line = np.array(unchanged)
    for _ in range(30):
        fitted = 1 / (1 + np.exp(-inputs @ line))
        curvature = inputs.T @ (inputs * (fitted * (1 - fitted))[:, None]) + pull * np.eye(2)
        line += np.linalg.solve(curvature, inputs.T @ (won - fitted) - pull * (line - unchanged)) / 2
    return float(line[0]), float(line[1])


def strengths(variant: Variant, options: argparse.Namespace) -> None:
    deals = [cards for cards, _ in islice(winnable_deals(variant, "fit" if options.fit else "check"), options.deals)]

    def share(sloppiness: float) -> float:
        style = sloppy_style(sloppiness)
        return float(np.mean([try_deal(variant, cards, style, 2, 2 * seed)[:, 0] for seed, cards in enumerate(deals)]))

    if options.fit:
        levels = np.linspace(0, 1, 9) ** 1.5 * 1.4
        shares = np.minimum.accumulate([share(level) for level in levels])
        wanted = np.array(HIGHER_SHARES.get(variant.key, SHARES_OF_CAREFUL)) * shares[0]
        fitted = np.interp(-wanted, -shares, levels).round(3).tolist()
        save_fitted(variant, sloppiness=fitted if shares[0] >= FEWEST_WINS else PLAIN_SLOPPINESS)
    means, seconds = timed(lambda: np.mean([[*win_shares(variant, cards, 2).values()] for cards in deals], axis=0))
    games, each = timed(lambda: [play_blind(variant, cards, Strength.CASUAL) for cards in deals[:20]])
    figures = " | ".join(f"{mean:.0%}" for mean in means)
    print(f"| `{variant.key}` | {figures} | {duration(seconds / 8 / len(deals))} | {duration(each / len(games))} |")


def ceiling(variant: Variant, options: argparse.Namespace) -> None:
    """A bound on any blind player of Purple or Klondike: make its first real choice blind, then show it every card.

    The winnable share is cheap to measure and the cost of that choice varies little, so each is measured by itself.
    """
    planner_for(variant).work["hopeless"] = np.inf
    deals = (deal(variant, f"ceiling-{number}") for number in count())
    costs = [cost_of_first_choice(variant, cards) for cards in islice(deals, options.deals)]
    winnable = [not is_proven_lost(variant, cards) for cards in islice(deals, options.deals * QUICK_DEALS)]
    error = 196 * (np.var(costs) / len(costs) + np.var(winnable) / len(winnable)) ** 0.5
    print(
        f"{variant.key}: {np.mean(winnable):.1%} are winnable and the first choice loses {np.mean(costs):.1%}, "
        f"so at most {np.mean(winnable) - np.mean(costs):.1%} ± {error:.1f}"
    )


def cost_of_first_choice(variant: Variant, cards: Position) -> float:
    """The share of layouts that can be won before it and not after its best plan."""
    planner, dealer = planner_for(variant), Dealer(variant, cards)
    while dealer.position.stock:
        dealer.act(DRAW)
    while True:
        seen = dealer.seen
        planner.load(seen.position, seen.unseen_cards)
        lines = [planner.moves(option.steps) for option in planner.options(MOST_NODES, MOST_NODES)]
        if len(lines) != 1 or not any(map(dealer.act, lines[0])):
            break
    if len(lines) < 2:
        return 0.0
    slots, samples = in_slots(dealer.position, unseen_counts(variant, seen.position)), draw_samples(seen, 200)
    ends = [until_a_card_shows(variant, dealer.position, line) for line in lines]
    found = np.array([hindsight.verdicts(variant, end, slots, samples, SOLVER_NODES // 10) for end in ends])
    return float((found == hindsight.WINNABLE).any(axis=0).mean() - (found != hindsight.LOST).mean(axis=1).max())


def until_a_card_shows(variant: Variant, position: Position, line: list[Move]) -> Position:
    return next((end for end in replay(variant, position, line).positions if end.hidden != position.hidden), position)


def review(variant: Variant, options: argparse.Namespace) -> None:
    """The time that the first answer takes for 100 positions of a middling player's games."""
    positions: list[Seen] = []
    for cards, _ in islice(winnable_deals(variant, "review"), options.deals):
        positions += seen_along(variant, cards, play_blind(variant, cards, Strength.STRONG).line, promised=True)
    chances(positions[0])
    seconds = timed(lambda: [chances(seen) for seen in positions])[1]
    print(f"{variant.key:12} {duration(100 * seconds / len(positions))} for 100 positions", flush=True)


def honest_luck(variant: Variant, options: argparse.Namespace) -> None:
    honest, seeing, seconds = list[float](), list[float](), 0.0
    for seed, (cards, line) in enumerate(islice(winnable_deals(variant, "luck"), options.deals)):
        honest.append(luck(variant, cards, play_blind(variant, cards, Strength.STRONG, seed, habits=True).actions))
        found, taken = timed(partial(luck, variant, cards, line))
        seeing, seconds = [*seeing, found], seconds + taken
    print(
        f"{variant.key:12} honest {np.mean(honest):.2f} ± {1.96 * np.std(honest) / len(honest) ** 0.5:.2f}, "
        f"all-seeing {np.log2(seeing).mean():.2f} bits, {duration(seconds / len(seeing))} a game",
        flush=True,
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    commands = parser.add_subparsers(required=True)
    command = commands.add_parser("play")
    command.add_argument("variant", type=variant_named)
    command.add_argument("--deals", type=positive(int), default=200)
    command.add_argument("--first-seed", type=positive(int), default=1)
    command.add_argument("--winnable", action="store_true", help="pass over deals that are proven lost")
    command.add_argument("--rows", type=Path, help="add each position's chance and result to this file")
    command.set_defaults(run=play)

    command = commands.add_parser("calibration")
    command.add_argument("files", nargs="+", type=Path)
    command.add_argument("--svg", type=Path)
    command.add_argument("--fit", action="store_true", help="correct fitted.json, with which the rows were made")
    command.set_defaults(run=calibration)

    for name, measure, deals in (
        ("strengths", strengths, 200),
        ("review", review, 3),
        ("luck", honest_luck, 100),
        ("ceiling", ceiling, 2000),
    ):
        command = commands.add_parser(name)
        command.add_argument("variants", nargs="*", type=variant_named, default=VARIANTS.values())
        command.add_argument("--deals", type=positive(int), default=deals)
        if measure is strengths:
            command.add_argument("--fit", action="store_true", help="write fitted.json")
        command.set_defaults(run=partial(for_each_variant, measure))
    options = parser.parse_args()
    options.run(options)


def for_each_variant(measure: Callable[[Variant, argparse.Namespace], None], options: argparse.Namespace) -> None:
    for variant in options.variants:
        warm_up(variant)
        measure(variant, options)


if __name__ == "__main__":
    main()
