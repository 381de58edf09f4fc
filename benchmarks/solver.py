"""Time the solver beside a peer, on the same deals in one run, and report any verdict on which the two disagree.

    python benchmarks/solver.py russian --deals 10000 --peer PATH [--peer-argument TEXT ...]
    python benchmarks/solver.py freecell --deals 32000 --first-seed 1 --fc-solve PATH

A peer is any program that is started as `PATH VARIANT [ARGUMENT ...]` and solves the deals on its standard input. Each
input line holds a seed and then the whole shuffled pack, first card dealt first, separated by spaces. For each it
writes one line: the seed, `winnable`, `unwinnable` or `unknown`, the positions searched, the CPU seconds spent, and
optionally a winning line's moves, which are replayed here.

fc-solve runs with its `-l lg` preset through freecell-solver-range-parallel-solve, the program beside it that solves a
range of numbered deals in one process. Starting fc-solve once a deal would time little but its start-up.

Exits 1 if the two contradict each other or a peer's line does not win.
"""

import argparse
import os
import re
import secrets
import subprocess
import sys
import time
from collections import Counter
from dataclasses import dataclass, field
from pathlib import Path

from numba.core.event import install_recorder
from rich.console import Console
from rich.table import Column, Table

from games.engine import Position, Variant, deal, parse_move, replay
from games.engine.deal import shuffle
from games.management.display import duration
from games.management.standalone import add_budget, positive, variant_named
from games.solver.answers import Solution, Verdict
from games.solver.search import solve


@dataclass
class Run:
    name: str
    verdicts: dict[str, Verdict] = field(default_factory=dict)
    seconds: float = 0.0
    """CPU time of the searches, as the solver reports it."""
    whole_seconds: float = 0.0
    """CPU time measured from outside, with set-up and the making of lines."""
    slowest: float | None = None
    faults: list[str] = field(default_factory=list)

    def record(self, seed: str, verdict: Verdict, seconds: float) -> None:
        self.verdicts[seed] = verdict
        self.seconds += seconds
        self.slowest = max(self.slowest or 0.0, seconds)


def run_samesuit(variant: Variant, seeds: list[str], budget: float) -> Run:
    run = Run("samesuit")
    for seed in seeds:
        solution, seconds = timed_solve(variant, deal(variant, seed), budget)
        run.whole_seconds += seconds
        run.record(seed, solution.verdict, solution.seconds)
    return run


def timed_solve(variant: Variant, position: Position, budget: float) -> tuple[Solution, float]:
    """Each kernel is compiled or loaded when a deal first needs it, so such a deal is timed again."""
    while True:
        with install_recorder("numba:compiler_lock") as compiling:
            began = time.process_time()
            solution = solve(variant, position, budget=budget)
            seconds = time.process_time() - began
        if not compiling.buffer:
            return solution, seconds


def timed(command: list[str], text: str = "") -> tuple[str, float]:
    """A program's output and its CPU time."""
    before = os.times()
    output = subprocess.run(command, input=text, stdout=subprocess.PIPE, text=True, check=True).stdout
    after = os.times()
    return output, after.children_user + after.children_system - before.children_user - before.children_system


def run_peer(path: Path, arguments: list[str], variant: Variant, seeds: list[str]) -> Run:
    packs = "".join(f"{seed} {' '.join(shuffle(variant, seed))}\n" for seed in seeds)
    run = Run(path.name)
    output, run.whole_seconds = timed([str(path), variant.key, *arguments], packs)
    for answer in output.splitlines():
        seed, verdict, _, seconds, *line = answer.split()
        run.record(seed, Verdict(verdict), float(seconds))
        if line and not (played := replay(variant, deal(variant, seed), map(parse_move, line))).won:
            run.faults.append(f"Seed {seed}: the line of {run.name} fails after {played.played} moves")
    if run.verdicts.keys() != set(seeds):
        sys.exit(f"{run.name} did not answer for exactly the {len(seeds)} deals that it was given")
    return run


def run_fc_solve(path: Path, arguments: list[str], seeds: list[str]) -> Run:
    program = path.with_name("freecell-solver-range-parallel-solve")
    output, seconds = timed([str(program), seeds[0], seeds[-1], "1", "-l", "lg", *arguments])
    verdicts = dict.fromkeys(re.findall(r"Reached Board No\. (\d+)", output), Verdict.WINNABLE)
    if verdicts.keys() != set(seeds):
        sys.exit(f"{program.name} did not reach every deal:\n{output[-500:]}")
    for word, seed in re.findall(r"(Unsolved|Intractable) Board No\. (\d+)", output):
        verdicts[seed] = Verdict.UNWINNABLE if word == "Unsolved" else Verdict.UNKNOWN
    return Run("fc-solve", verdicts, seconds, seconds)


def contradictions(ours: Run, peer: Run) -> list[str]:
    return [
        f"Seed {seed}: {ours.name} says {verdict}, {peer.name} says {peer.verdicts[seed]}"
        for seed, verdict in ours.verdicts.items()
        if {verdict, peer.verdicts[seed]} == {Verdict.WINNABLE, Verdict.UNWINNABLE}
    ]


def figures(run: Run) -> dict[str, str]:
    counts, deals = Counter(run.verdicts.values()), len(run.verdicts)
    return {
        "Search CPU time": duration(run.seconds),
        "A deal": duration(run.seconds / deals),
        "Slowest deal": "" if run.slowest is None else duration(run.slowest),
        "Whole CPU time": duration(run.whole_seconds),
        "Decided": f"{1 - counts[Verdict.UNKNOWN] / deals:.2%}",
        **{verdict.capitalize(): f"{counts[verdict]:,}" for verdict in Verdict},
    }


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("variant", type=variant_named)
    parser.add_argument("--deals", type=positive(int), default=1000)
    parser.add_argument(
        "--first-seed",
        type=positive(int),
        default=10**6 + secrets.randbelow(10**9),
        help="seeds count up from here (default: a random number, so that nothing has been tuned on them)",
    )
    add_budget(parser)
    peers = parser.add_mutually_exclusive_group()
    peers.add_argument("--peer", type=Path, metavar="PATH")
    peers.add_argument("--fc-solve", type=Path, metavar="PATH")
    parser.add_argument("--peer-argument", action="append", default=[], metavar="TEXT", help="passed on to the peer")
    options = parser.parse_args()
    if options.fc_solve and not options.variant.numbered_deals:
        parser.error("fc-solve plays FreeCell's numbered deals only")
    return options


def main() -> None:
    options, console = parse_arguments(), Console(markup=False, highlight=False)
    variant = options.variant
    seeds = [str(options.first_seed + offset) for offset in range(options.deals)]
    console.print(f"{variant.title}, seeds {seeds[0]} to {seeds[-1]}, {options.budget:g} s a deal at most")

    peers = []
    try:
        if options.peer:
            peers.append(run_peer(options.peer.absolute(), options.peer_argument, variant, seeds))
        if options.fc_solve:
            peers.append(run_fc_solve(options.fc_solve, options.peer_argument, seeds))
    except (OSError, ValueError, subprocess.CalledProcessError) as error:
        sys.exit(f"The peer failed: {error}")
    ours = run_samesuit(variant, seeds, options.budget)

    table = Table("", *(Column(run.name, justify="right") for run in (ours, *peers)))
    columns = [figures(run) for run in (ours, *peers)]
    for name in columns[0]:
        table.add_row(name, *(column[name] for column in columns))
    console.print(table)
    for peer in peers:
        console.print(f"Search speed: {peer.seconds / ours.seconds:.2f} times that of {peer.name}")
        if faults := contradictions(ours, peer) + peer.faults:
            sys.exit("\n".join(faults))
        console.print("No verdict contradicts the other's")


if __name__ == "__main__":
    main()
