import math
import sys
import time
from dataclasses import asdict
from typing import Any

from django.core.management.base import CommandParser
from rich.console import Console
from rich.progress import BarColumn, Progress, TaskProgressColumn, TimeRemainingColumn
from rich.table import Column, Table
from rich.text import Text

from games.engine import MalformedError, Variant
from games.management.display import VERDICT_STYLES, counted, duration, interval
from games.management.standalone import StandaloneCommand, add_budget, positive, say_when_compiling
from games.solver.answers import Verdict
from games.solver.survey import Tally, share_interval, survey

DEFAULT_BLIND_DEALS = 100


class Command(StandaloneCommand):
    help = "Estimate the share of deals that can be won with every card known, and that is won blind, using all cores."

    def add_arguments(self, parser: CommandParser) -> None:
        super().add_arguments(parser)
        parser.add_argument("--deals", type=positive(int), metavar="N", help="solve this many deals")
        parser.add_argument("--minutes", type=positive(float), help="start no deal after this long")
        add_budget(parser)
        parser.add_argument(
            "--first-seed", type=positive(int), default=1, metavar="N", help="seeds count up from here (default: 1)"
        )
        parser.add_argument(
            "--blind",
            type=int,
            default=DEFAULT_BLIND_DEALS,
            metavar="N",
            help="also play the first N deals blind, which is far slower; 0 for none (default: %(default)d)",
        )
        parser.add_argument("--json", action="store_true", help="print the result as one JSON object")

    def handle(self, *, variant: Variant, deals: int | None, minutes: float | None, **options: Any) -> None:
        if not deals and not minutes:
            raise MalformedError("Say when to stop, with --deals N or --minutes M, or both for whichever comes first")
        if options["blind"] < 0:
            raise MalformedError("--blind takes a number of deals, from 0")
        first_seed, budget = options["first_seed"], options["budget"]
        seeds = range(first_seed, first_seed + (deals or sys.maxsize))
        say_when_compiling()
        tally = run_with_progress(variant, seeds, budget, options["blind"], minutes * 60 if minutes else math.inf)
        if options["json"]:
            low, high = tally.interval
            asked = {"variant": variant.key, "first_seed": first_seed, "budget": budget, "deals": tally.deals}
            blind_low, blind_high = share_interval(tally.blind_won, tally.blind_deals)
            bounds = {"low": low, "high": high, "blind_low": blind_low, "blind_high": blind_high}
            self.write_json(asked | asdict(tally) | bounds)
        else:
            self.show(variant, seeds[: tally.deals], tally)

    def show(self, variant: Variant, seeds: range, tally: Tally) -> None:
        title = f"{variant.title}: {counted(tally.deals, 'deal')}, seeds {seeds[0]} to {seeds[-1]}\n"
        self.console.print(title, style="bold")
        table = Table.grid(Column(), Column(justify="right"), Column(justify="right"), padding=(0, 3))
        for verdict in Verdict:
            count = getattr(tally, verdict)
            table.add_row(
                Text(verdict.capitalize(), VERDICT_STYLES[verdict]), f"{count:,}", f"{count / tally.deals:.2%}"
            )
        self.console.print(table)
        self.console.print(
            Text.assemble("\n", (interval(*tally.interval), "bold"), " of all deals can be won (95% interval).")
        )
        if tally.unknown:
            self.console.print("The lower end counts unknown deals as lost, and the upper end as won.")
        self.console.print(
            f"{duration(tally.seconds)} of search, {duration(tally.seconds / tally.deals)} a deal", style="dim"
        )
        if tally.blind_deals:
            self.show_blind(tally)

    def show_blind(self, tally: Tally) -> None:
        self.console.print(
            f"\nPlaying blind, with no undo, won {tally.blind_won:,} of the first {counted(tally.blind_deals, 'deal')}:"
        )
        for deals, which in (tally.blind_deals, "all deals"), (tally.blind_winnable, "those not proven unwinnable"):
            if deals:
                bounds = interval(*share_interval(tally.blind_won, deals))
                self.console.print(Text.assemble((bounds, "bold"), f" of {which} (95% interval)."))
        self.console.print(f"{duration(tally.blind_seconds)} of play", style="dim")


def run_with_progress(variant: Variant, seeds: range, budget: float, blind_deals: int, time_limit: float) -> Tally:
    console, began = Console(stderr=True), time.monotonic()
    columns = ("{task.description}", BarColumn(), TaskProgressColumn(), TimeRemainingColumn())
    with Progress(*columns, console=console, transient=True, disable=not console.is_terminal) as progress:
        task = progress.add_task("Starting the solver", total=1)

        def advance(tally: Tally) -> None:
            done = max(tally.deals / (seeds.stop - seeds.start), (time.monotonic() - began) / time_limit)
            progress.update(
                task, completed=done, description=f"{counted(tally.deals, 'deal')}, {interval(*tally.interval)}"
            )

        return survey(
            variant, seeds, budget=budget, blind_deals=blind_deals, time_limit=time_limit, on_progress=advance
        )
