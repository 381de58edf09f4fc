from collections import Counter
from dataclasses import replace

from django.core.management.base import CommandParser
from rich.text import Text

from games.engine import Position, deal
from games.management.deals import DealsCommand
from games.management.display import VERDICT_STYLES, counted, duration
from games.management.standalone import add_budget, spinner
from games.solver.answers import Solution, Verdict
from games.solver.search import solve

# Importing Numba takes a second, which `--help` and a mistyped file should not wait for.
lazy from games.solver.par import shorten


class Command(DealsCommand):
    help = "Decide whether deals can be won, with every card known, and show how. For FILE, - is standard input."
    verb = "solve"

    def add_arguments(self, parser: CommandParser) -> None:
        super().add_arguments(parser)
        add_budget(parser)
        parser.add_argument("--shortest", action="store_true", help="spend the rest of the budget on a shorter line")

    def search(self, position: Position) -> Solution:
        budget = self.options["budget"]
        first = solve(self.variant, position, budget=budget)
        if not (self.options["shortest"] and first.line) or first.seconds >= budget:
            return first
        best = shorten(self.variant, position, first.line, budget=budget - first.seconds)
        return replace(best, nodes=first.nodes + best.nodes, seconds=first.seconds + best.seconds)

    def row(self, position: Position) -> dict[str, object]:
        solution = self.search(position)
        return {
            "verdict": solution.verdict,
            "line": None if solution.line is None else list(map(str, solution.line)),
            "par_proven": solution.par_proven,
            "nodes": solution.nodes,
            "seconds": round(solution.seconds, 6),
        }

    def show_one(self, position: Position) -> None:
        with spinner("Searching"):
            solution = self.search(position)
        self.print_line(position, solution.line)
        verdict = Text(solution.verdict.capitalize(), VERDICT_STYLES[solution.verdict])
        self.console.print(Text.assemble(verdict, self.explain(solution)), soft_wrap=True)
        self.console.print(f"{counted(solution.nodes, 'position')} in {duration(solution.seconds)}", style="dim")

    def explain(self, solution: Solution) -> str:
        if solution.verdict is Verdict.UNWINNABLE:
            return ": a complete search proves that no line wins."
        if solution.line is None:
            return f": the search stopped undecided. A --budget above {self.options['budget']:g} seconds may settle it."
        length = f" in {counted(len(solution.line), 'move')}"
        if solution.par_proven:
            return f"{length}, and no line is shorter."
        return length + (", the fewest found." if self.options["shortest"] else ". Add --shortest to look for fewer.")

    def show_many(self, seeds: list[str], *, width: int) -> None:
        heading = f"{'Seed':{width}}  {'Verdict':10} {'Moves':>6}  {'Positions':>13} {'Time':>10}"
        self.console.print(heading, style="bold", soft_wrap=True)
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
