"""Random Klondike moves a second through `LocalGame`, in CPU time: python -m benchmarks.local_game

`--peer COMMAND` runs another engine in turns with ours, so that both meet the same load. The command gets a number of
CPU seconds as its last argument, plays random games of at most 150 moves for that long, and prints how many moves it
made and the CPU seconds that they took.
"""

import argparse
import shlex
import subprocess
import time
from functools import partial
from itertools import count
from random import Random
from statistics import median

from samesuit import LocalGame

MOVES_A_GAME = 150

_seeds = count(1)


def random_play(variant: str, seconds: float, *, reads_all: bool = False) -> tuple[float, float]:
    """Moves a second, and those of them that are not draws. Dealing is timed too."""
    choose, moves, draws, spent = Random(0).choice, 0, 0, 0.0
    while spent < seconds:
        began = time.process_time()
        game = LocalGame(variant, next(_seeds))
        for _ in range(MOVES_A_GAME):
            if reads_all and not (game.position and game.status == "playing"):
                break
            if not (legal := game.legal_moves):
                break
            game.play(choose(legal))
        spent += time.process_time() - began
        moves, draws = moves + game.moves, draws + game.line().count("draw")
    return moves / spent, (moves - draws) / spent


def peer_play(command: str, seconds: float) -> float:
    moves, spent = subprocess.check_output([*shlex.split(command), str(seconds)], text=True).split()
    return int(moves) / float(spent)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--variant", default="klondike-3")
    parser.add_argument("--turns", type=int, default=31)
    parser.add_argument("--seconds", type=float, default=0.2, help="of CPU time, for each turn")
    parser.add_argument("--peer", metavar="COMMAND")
    options = parser.parse_args()
    play = partial(random_play, options.variant, options.seconds)

    turns = []
    for _ in range(options.turns):
        rates = dict(zip(("Every move", "Counting no draws"), play(), strict=True))
        rates["Also reading position and status"] = play(reads_all=True)[0]
        turns.append(rates | ({"Peer": peer_play(options.peer, options.seconds)} if options.peer else {}))
    for name in turns[0]:
        line = f"{name:34}{median(turn[name] for turn in turns):>9,.0f} a second"
        if options.peer and name != "Peer":
            ratios = [turn[name] / turn["Peer"] for turn in turns]
            line += f", {median(ratios):.2f} times the peer ({min(ratios):.2f} to {max(ratios):.2f})"
        print(line)


if __name__ == "__main__":
    main()
