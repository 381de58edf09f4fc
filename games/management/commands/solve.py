import os
import signal
from collections import Counter
from dataclasses import replace
from typing import Any

from django.core.management.base import CommandParser
from rich.console import Console
from rich.text import Text

from games.engine import MalformedError, Position, Variant, deal
from games.engine.deal import checked_seed
from games.engine.layout import MOST_LAYOUT_BYTES, parse_layout
from games.management.display import VERDICT_STYLES, counted, duration, show_line, show_position
from games.management.standalone import StandaloneCommand, add_budget, read_text
from games.solver.answers import Solution, Verdict
from games.solver.search import solve

MOST_SEEDS_BYTES = 16 * 1024 * 1024


class Command(StandaloneCommand):
    help = "Decide whether deals can be won, with every card known, and show how. For FILE, - is standard input."

    def add_arguments(self, parser: CommandParser) -> None:
        super().add_arguments(parser)
        # With nargs="*", argparse would refuse seeds that follow an option.
        parser.add_argument("seed", nargs="+", help="deals to solve, unless a file gives them").required = False
        parser.add_argument("--seeds", metavar="FILE", help="solve the seeds in a file, one a line")
        parser.add_argument("--layout", metavar="FILE", help="solve a deal or mid-game position, one column a line")
        add_budget(parser)
        parser.add_argument("--shortest", action="store_true", help="spend the rest of the budget on a shorter line")
        parser.add_argument("--json", action="store_true", help="print one JSON object for each deal")

    def run_from_argv(self, argv: list[str]) -> None:
        # Python's own handler would wait for the search to end before Ctrl-C took effect.
        signal.signal(signal.SIGINT, signal.SIG_DFL)
        super().run_from_argv(argv)

    def handle(self, *, variant: Variant, budget: float, shortest: bool, **options: Any) -> None:
        self.variant, self.budget, self.shortest = variant, budget, shortest
        if sum(options[source] is not None for source in ("seed", "seeds", "layout")) != 1:
            raise MalformedError("Give one or more seeds, or --seeds FILE, or --layout FILE, and only one of the three")
        if options["layout"] is not None:
            position = parse_layout(variant, read_text(options["layout"], MOST_LAYOUT_BYTES))
            if options["json"]:
                self.write_row(None, position)
            else:
                self.show_one(variant.title, position)
            return

        seeds = list(map(given_seed, options["seed"])) if options["seed"] else read_seeds(options["seeds"])
        if options["json"]:
            for seed in seeds:
                self.write_row(seed, deal(variant, seed))
        elif len(seeds) == 1:
            self.show_one(f"{variant.title}, seed {seeds[0]}", deal(variant, seeds[0]))
        else:
            self.show_many(seeds)

    def search(self, position: Position) -> Solution:
        first = solve(self.variant, position, budget=self.budget)
        if not (self.shortest and first.line) or first.seconds >= self.budget:
            return first
        # Importing Numba takes a second, which `--help` and a mistyped file should not wait for.
        from games.solver.par import shorten

        best = shorten(self.variant, position, first.line, budget=self.budget - first.seconds)
        return replace(best, nodes=first.nodes + best.nodes, seconds=first.seconds + best.seconds)

    def write_row(self, seed: str | None, position: Position) -> None:
        solution = self.search(position)
        self.write_json(
            {
                "seed": seed,
                "verdict": solution.verdict,
                "line": None if solution.line is None else list(map(str, solution.line)),
                "par_proven": solution.par_proven,
                "nodes": solution.nodes,
                "seconds": round(solution.seconds, 6),
            }
        )

    def show_one(self, title: str, position: Position) -> None:
        self.console.print(title, style="bold", end="\n\n")
        self.console.print(show_position(self.variant, position), soft_wrap=True)
        with Console(stderr=True).status("Searching (the first run compiles the solver)") as status:
            # Ctrl-C leaves no chance to bring a hidden cursor back.
            status.console.show_cursor()
            solution = self.search(position)
        if solution.line:
            self.console.print(show_line(self.variant, position, solution.line))
            self.console.print()
        verdict = Text(solution.verdict.capitalize(), VERDICT_STYLES[solution.verdict])
        self.console.print(Text.assemble(verdict, self.explain(solution)), soft_wrap=True)
        self.console.print(f"{counted(solution.nodes, 'position')} in {duration(solution.seconds)}", style="dim")

    def explain(self, solution: Solution) -> str:
        if solution.verdict is Verdict.UNWINNABLE:
            return ": a complete search proves that no line wins."
        if solution.line is None:
            return f": the search stopped undecided. A --budget above {self.budget:g} seconds may settle it."
        length = f" in {counted(len(solution.line), 'move')}"
        if solution.par_proven:
            return f"{length}, and no line is shorter."
        return f"{length}, the fewest found." if self.shortest else f"{length}. Add --shortest to look for fewer."

    def show_many(self, seeds: list[str]) -> None:
        width = max(map(len, ["Seed", *seeds]))
        heading = f"{'Seed':{width}}  {'Verdict':10} {'Moves':>6}  {'Positions':>13} {'Time':>10}"
        self.console.print(f"{self.variant.title}\n\n{heading}", style="bold", soft_wrap=True)
        verdicts: Counter[Verdict] = Counter()
        seconds, any_proven = 0.0, False
        for seed in seeds:
            solution = self.search(deal(self.variant, seed))
            verdicts[solution.verdict] += 1
            seconds += solution.seconds
            any_proven |= solution.par_proven
            moves = f"{len(solution.line) if solution.line else '':>6}{'*' if solution.par_proven else ' '}"
            row = Text.assemble(
                f"{seed:{width}}  ",
                (f"{solution.verdict:10}", VERDICT_STYLES[solution.verdict]),
                f" {moves} {solution.nodes:>13,} {duration(solution.seconds):>10}",
            )
            self.console.print(row, soft_wrap=True)
        totals = ", ".join(f"{verdicts[verdict]:,} {verdict}" for verdict in Verdict if verdicts[verdict])
        self.console.print(f"\n{counted(len(seeds), 'deal')} in {duration(seconds)}: {totals}.")
        self.console.print(
            "* No line is shorter. " * any_proven + "For the moves, give one seed or --json.", style="dim"
        )


def given_seed(text: str) -> str:
    try:
        return checked_seed(text)
    except MalformedError as error:
        advice = ". A file goes after --layout or --seeds" * os.path.isfile(text)
        raise MalformedError(f"{error}{advice}") from None


def read_seeds(path: str) -> list[str]:
    seeds = []
    for number, line in enumerate(read_text(path, MOST_SEEDS_BYTES).splitlines(), 1):
        if seed := line.partition("#")[0].strip():
            try:
                seeds.append(checked_seed(seed))
            except MalformedError as error:
                raise MalformedError(f"Line {number}: {error}") from None
    if not seeds:
        raise MalformedError(f"There is no seed in {'the input' if path == '-' else path}. Write one seed a line")
    return seeds
