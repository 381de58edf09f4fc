import time
from typing import TYPE_CHECKING, Any

from django.core.management.base import CommandParser
from rich.text import Text

from games.engine import Position, Variant, deal
from games.management.deals import DealsCommand, add_deals, given_deals
from games.management.display import counted, duration, interval, show_line, show_position
from games.management.standalone import spinner
from games.solver.survey import share_interval

if TYPE_CHECKING:
    from games.solver.blind import Played

RESULTS = {True: Text("won ", "bold green"), False: Text("lost", "bold red")}


class Command(DealsCommand):
    help = "Play deals once each, with no undo, seeing only what a player sees. For FILE, - is standard input."

    def add_arguments(self, parser: CommandParser) -> None:
        super().add_arguments(parser)
        add_deals(parser, "play")
        parser.add_argument("--json", action="store_true", help="print one JSON object for each deal")

    def handle(self, *, variant: Variant, **options: Any) -> None:
        self.variant = variant
        deals = given_deals(variant, options)
        # Importing Numba takes a second, which `--help` and a mistyped file should not wait for.
        from games.solver import blind

        with spinner("Starting (the first run compiles the solver)"):
            blind.warm_up(variant)
        self.play_blind = blind.play_blind

        self.answer(deals, as_json=options["json"])

    def play(self, position: Position) -> tuple["Played", float]:
        began = time.thread_time()
        return self.play_blind(self.variant, position), time.thread_time() - began

    def write_row(self, seed: str | None, position: Position) -> None:
        played, seconds = self.play(position)
        line = list(map(str, played.line))
        self.write_json({"seed": seed, "won": played.won, "line": line, "seconds": round(seconds, 6)})

    def show_one(self, title: str, position: Position) -> None:
        self.console.print(title, style="bold", end="\n\n")
        self.console.print(show_position(self.variant, position), soft_wrap=True)
        played, seconds = self.play(position)
        if played.line:
            self.console.print(show_line(self.variant, position, played.line))
            self.console.print()
        moves = counted(len(played.line), "move")
        ending = f" in {moves}" if played.won else f": it found no way on after {moves}"
        result = Text("Won" if played.won else "Lost", RESULTS[played.won].style)
        self.console.print(Text.assemble(result, ending, ", with no undo and no hidden card seen."), soft_wrap=True)
        self.console.print(duration(seconds), style="dim")

    def show_many(self, seeds: list[str]) -> None:
        width = max(map(len, ["Seed", *seeds]))
        heading = f"{'Seed':{width}}  Game {'Moves':>6} {'Time':>10}"
        self.console.print(f"{self.variant.title}\n\n{heading}", style="bold", soft_wrap=True)
        wins, total = 0, 0.0
        for seed in seeds:
            played, seconds = self.play(deal(self.variant, seed))
            wins, total = wins + played.won, total + seconds
            figures = f" {len(played.line):>6} {duration(seconds):>10}"
            self.console.print(Text.assemble(f"{seed:{width}}  ", RESULTS[played.won], figures), soft_wrap=True)
        share = f"{wins / len(seeds):.1%}, 95% interval {interval(*share_interval(wins, len(seeds)))}"
        self.console.print(f"\nWon {wins:,} of {counted(len(seeds), 'deal')} ({share}) in {duration(total)}.")
        self.console.print("For the moves, give one seed or --json.", style="dim")
