"""The three ways to give `solve` and `play` their deals: seeds, a file of seeds, or a layout."""

import os
from abc import ABC, abstractmethod
from argparse import ArgumentParser
from typing import Any

from games.engine import MalformedError, Position, Variant, deal
from games.engine.deal import checked_seed
from games.engine.layout import MOST_LAYOUT_BYTES, parse_layout
from games.management.standalone import SearchCommand, read_text

MOST_SEEDS_BYTES = 16 * 1024 * 1024


class DealsCommand(SearchCommand, ABC):
    """Answers for each deal in JSON, for a single deal at length, or for several in a row each."""

    variant: Variant

    def answer(self, deals: Position | list[str], *, as_json: bool) -> None:
        if isinstance(deals, Position):
            if as_json:
                self.write_row(None, deals)
            else:
                self.show_one(self.variant.title, deals)
        elif as_json:
            for seed in deals:
                self.write_row(seed, deal(self.variant, seed))
        elif len(deals) == 1:
            self.show_one(f"{self.variant.title}, seed {deals[0]}", deal(self.variant, deals[0]))
        else:
            self.show_many(deals)

    @abstractmethod
    def write_row(self, seed: str | None, position: Position) -> None: ...

    @abstractmethod
    def show_one(self, title: str, position: Position) -> None: ...

    @abstractmethod
    def show_many(self, seeds: list[str]) -> None: ...


def add_deals(parser: ArgumentParser, verb: str) -> None:
    # With nargs="*", argparse would refuse seeds that follow an option.
    parser.add_argument("seed", nargs="+", help=f"deals to {verb}, unless a file gives them").required = False
    parser.add_argument("--seeds", metavar="FILE", help=f"{verb} the seeds in a file, one a line")
    parser.add_argument("--layout", metavar="FILE", help=f"{verb} a deal or mid-game position, one column a line")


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
