"""The three ways to give `solve` and `play` their deals: seeds, a file of seeds, or a layout."""

import os
from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import Any

from django.core.management.base import CommandParser

from games.engine import MalformedError, Move, Position, Variant, deal
from games.engine.deal import checked_seed
from games.engine.layout import MOST_LAYOUT_BYTES, parse_layout
from games.management.display import show_line, show_position
from games.management.standalone import SearchCommand, read_text, say_when_compiling

MOST_SEEDS_BYTES = 16 * 1024 * 1024


class DealsCommand(SearchCommand, ABC):
    """Answers for each deal in JSON, for a single deal at length, or for several in a row each."""

    verb: str

    def add_arguments(self, parser: CommandParser) -> None:
        super().add_arguments(parser)
        # With nargs="*", argparse would refuse seeds that follow an option.
        parser.add_argument("seed", nargs="+", help=f"deals to {self.verb}, unless a file gives them").required = False
        parser.add_argument("--seeds", metavar="FILE", help=f"{self.verb} the seeds in a file, one a line")
        layout = f"{self.verb} a deal or mid-game position, one column a line"
        parser.add_argument("--layout", metavar="FILE", help=layout)
        parser.add_argument("--json", action="store_true", help="print one JSON object for each deal")

    def handle(self, *, variant: Variant, **options: Any) -> None:
        self.variant, self.options, deals = variant, options, given_deals(variant, options)
        say_when_compiling()
        each = [(None, deals)] if isinstance(deals, Position) else ((seed, deal(variant, seed)) for seed in deals)
        if options["json"]:
            for seed, position in each:
                self.write_json({"seed": seed} | self.row(position))
        elif isinstance(deals, list) and len(deals) > 1:
            self.console.print(variant.title, style="bold", end="\n\n")
            self.show_many(deals, width=max(map(len, ["Seed", *deals])))
        else:
            [(seed, position)] = each
            self.console.print(variant.title + (f", seed {seed}" if seed else ""), style="bold", end="\n\n")
            self.console.print(show_position(variant, position), soft_wrap=True)
            self.show_one(position)

    def print_line(self, position: Position, line: Sequence[Move] | None) -> None:
        if line:
            self.console.print(show_line(self.variant, position, line))
            self.console.print()

    @abstractmethod
    def row(self, position: Position) -> dict[str, object]: ...

    @abstractmethod
    def show_one(self, position: Position) -> None: ...

    @abstractmethod
    def show_many(self, seeds: list[str], *, width: int) -> None: ...


def given_deals(variant: Variant, options: dict[str, Any]) -> Position | list[str]:
    """The layout's position, or the seeds."""
    if sum(options[source] is not None for source in ("seed", "seeds", "layout")) != 1:
        raise MalformedError("Give one or more seeds, or --seeds FILE, or --layout FILE, and only one of the three")
    if options["layout"] is not None:
        return parse_layout(variant, read_text(options["layout"], MOST_LAYOUT_BYTES))
    return list(map(given_seed, options["seed"])) if options["seed"] else read_seeds(options["seeds"])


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
