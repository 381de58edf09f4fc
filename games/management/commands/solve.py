from collections import Counter
from dataclasses import replace
from typing import Any

from django.core.management.base import CommandParser
from rich.text import Text

from games.engine import Position, Variant, deal
from games.management.deals import DealsCommand, add_deals, given_deals
from games.management.display import VERDICT_STYLES, counted, duration, show_line, show_position
from games.management.standalone import add_budget, spinner
from games.solver.answers import Solution, Verdict
from games.solver.search import solve


class Command(DealsCommand):
    help = "Decide whether deals can be won, with every card known, and show how. For FILE, - is standard input."

    def add_arguments(self, parser: CommandParser) -> None:
        super().add_arguments(parser)
        add_deals(parser, "solve")
        add_budget(parser)
        parser.add_argument("--shortest", action="store_true", help="spend the rest of the budget on a shorter line")
        parser.add_argument("--json", action="store_true", help="print one JSON object for each deal")

    def handle(self, *, variant: Variant, budget: float, shortest: bool, **options: Any) -> None:
        self.variant, self.budget, self.shortest = variant, budget, shortest
        deals = given_deals(variant, options)
        self.answer(deals, as_json=options["json"])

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
        with spinner("Searching (the first run compiles the solver)"):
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
