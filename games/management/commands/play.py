import time

from rich.text import Text

from games.engine import Position, deal
from games.management.deals import DealsCommand
from games.management.display import counted, duration, interval
from games.management.standalone import spinner
from games.solver.survey import share_interval

# Importing Numba takes a second, which `--help` and a mistyped file should not wait for.
lazy from games.solver import blind

RESULTS = {True: Text("won ", "bold green"), False: Text("lost", "bold red")}


class Command(DealsCommand):
    help = "Play deals once each, with no undo, seeing only what a player sees. For FILE, - is standard input."
    verb = "play"
    is_warm = False

    def play(self, position: Position) -> tuple[blind.Played, float]:
        if not self.is_warm:
            with spinner("Starting"):
                blind.warm_up(self.variant)
            self.is_warm = True
        began = time.thread_time()
        return blind.play_blind(self.variant, position), time.thread_time() - began

    def row(self, position: Position) -> dict[str, object]:
        played, seconds = self.play(position)
        return {"won": played.won, "line": list(map(str, played.line)), "seconds": round(seconds, 6)}

    def show_one(self, position: Position) -> None:
        played, seconds = self.play(position)
        self.print_line(position, played.line)
        moves = counted(len(played.line), "move")
        ending = f" in {moves}" if played.won else f": it found no way on after {moves}"
        result = Text("Won" if played.won else "Lost", RESULTS[played.won].style)
        self.console.print(Text.assemble(result, ending, ", with no undo and no hidden card seen."), soft_wrap=True)
        self.console.print(duration(seconds), style="dim")

    def show_many(self, seeds: list[str], *, width: int) -> None:
        heading = f"{'Seed':{width}}  Game {'Moves':>6} {'Time':>10}"
        self.console.print(heading, style="bold", soft_wrap=True)
        wins, total = 0, 0.0
        for seed in seeds:
            played, seconds = self.play(deal(self.variant, seed))
            wins, total = wins + played.won, total + seconds
            figures = f" {len(played.line):>6} {duration(seconds):>10}"
            self.console.print(Text.assemble(f"{seed:{width}}  ", RESULTS[played.won], figures), soft_wrap=True)
        share = f"{wins / len(seeds):.1%}, 95% interval {interval(*share_interval(wins, len(seeds)))}"
        self.console.print(f"\nWon {wins:,} of {counted(len(seeds), 'deal')} ({share}) in {duration(total)}.")
        self.console.print("For the moves, give one seed or --json.", style="dim")
