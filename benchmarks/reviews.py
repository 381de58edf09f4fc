"""Measure the review on the cards seen.

    python -m benchmarks.reviews waits [VARIANT ...]
    python -m benchmarks.reviews blame [VARIANT ...] [--deals N]

`waits` starts a server, and times a long game's review through REST. `blame` reviews the games of the expert, who
should be blamed for next to nothing, and of the beginner, on the first deals that can be won.
"""

import argparse
import time
from itertools import count, islice
from pathlib import Path
from statistics import mean
from tempfile import TemporaryDirectory
from typing import Any

from games.coach.review import Review
from games.engine import VARIANTS, deal
from games.solver.blind import Strength, play_blind
from games.solver.search import solve
from tests.support.api import until
from tests.support.server import Server

ONE_OF_EACH_FAMILY = ("russian", "klondike-3", "freecell", "spider-2")
GAMES_TO_CHOOSE_FROM = 40


def waits(keys: list[str]) -> None:
    with TemporaryDirectory() as folder, Server(Path(folder)) as server:
        player = server.api.guest()
        for key in keys:
            variant = VARIANTS[key]
            seeds = map(str, range(2, 2 + GAMES_TO_CHOOSE_FROM))
            lines = {seed: play_blind(variant, deal(variant, seed), Strength.STRONG).line for seed in seeds}
            seed = max(lines, key=lambda seed: len(lines[seed]))
            for moves in (lines[seed][:3], lines[seed][:-1]):
                # The short game makes the worker load this variant's kernels.
                game = player.play(player.start(key, seed=seed), list(map(str, moves)))
                first, last = _time_review(player, game["id"])
                print(f"{key}: {len(moves)} moves, first answer {first:.2f} s, done {last:.1f} s", flush=True)


def _time_review(player: Any, game_id: str) -> tuple[float, float]:
    began, path = time.monotonic(), f"/games/{game_id}/review"
    until(lambda: player.get(path).status_code == 200, seconds=300, pause=0.05)
    first = time.monotonic() - began
    until(lambda: player.get(path).json()["done"], seconds=300, pause=0.3)
    return first, time.monotonic() - began


def blame(keys: list[str], deals: int) -> None:
    for key in keys:
        variant = VARIANTS[key]
        starts = (deal(variant, str(seed)) for seed in count(1))
        winnable = list(islice((start for start in starts if solve(variant, start, budget=2).line), deals))
        for strength in (Strength.EXPERT, Strength.BEGINNER):
            found = []
            for start in winnable:
                line = play_blind(variant, start, strength).line
                review = Review(variant, start, list(map(str, line)), promised=True)
                list(review.sharpen())
                found.append(review.findings())
            moves, mistakes = (sum(len(each[name]) for each in found) for name in ("line", "mistakes"))
            accuracy = mean([each["accuracy"] for each in found if each["accuracy"] is not None] or [float("nan")])
            print(f"{key} {strength.name}: {mistakes} mistakes in {moves} moves, accuracy {accuracy:.1f}", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("measure", choices=["waits", "blame"])
    parser.add_argument("variants", nargs="*", default=ONE_OF_EACH_FAMILY, metavar="VARIANT")
    parser.add_argument("--deals", type=int, default=5)
    options = parser.parse_args()
    if options.measure == "waits":
        waits(options.variants)
    else:
        blame(options.variants, options.deals)


if __name__ == "__main__":
    main()
