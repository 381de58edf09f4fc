from typing import Any

from django.core.management.base import CommandParser
from rich.table import Column, Table

from games.engine import MalformedError, Variant
from games.engine.layout import MOST_LAYOUT_BYTES, parse_layout
from games.management.display import narrate, show_position
from games.management.standalone import SearchCommand, positive, read_text, say_when_compiling, spinner

# Importing Numba takes a second, which `--help` and a mistyped file should not wait for.
lazy from games.solver.blind import Seen, chances

DEFAULT_EFFORT, MOST_EFFORT = 16, 1000


class Command(SearchCommand):
    help = "Give each legal move its chance of winning. In the layout, ?? is a card not seen, and - is standard input."

    def add_arguments(self, parser: CommandParser) -> None:
        super().add_arguments(parser)
        parser.add_argument("--layout", metavar="FILE", required=True, help="the position, one column a line")
        parser.add_argument("--winnable", action="store_true", help="the position is known to be winnable")
        parser.add_argument(
            "--effort",
            type=positive(int),
            default=DEFAULT_EFFORT,
            metavar="N",
            help=f"from 1 to {MOST_EFFORT}: more is slower and steadier (default: %(default)d)",
        )
        parser.add_argument("--json", action="store_true", help="print the result as one JSON object")

    def handle(self, *, variant: Variant, layout: str, winnable: bool, effort: int, **options: Any) -> None:
        if effort > MOST_EFFORT:
            raise MalformedError(f"--effort is at most {MOST_EFFORT}")
        position = parse_layout(variant, read_text(layout, MOST_LAYOUT_BYTES), allow_unseen=True)
        say_when_compiling()
        with spinner("Thinking"):
            found = chances(Seen(variant, position, position, winnable), effort)
        if options["json"]:
            moves = [{"move": str(move), "chance": chance} for move, chance in found.moves]
            self.write_json({"chance": found.chance, "moves": moves})
            return

        self.console.print(variant.title, style="bold", end="\n\n")
        self.console.print(show_position(variant, position), soft_wrap=True)
        if not found.moves:
            self.console.print("The game is won." if position.won else "There is no legal move.")
            return
        table = Table.grid(Column(justify="right"), Column(style="bold"), Column(), padding=(0, 2))
        for move, chance in found.moves:
            table.add_row(f"{chance:.1%}", str(move), narrate(variant, position, move))
        self.console.print(table)
        self.console.print(f"\nWith good play and no undo, this position is won {found.chance:.1%} of the time.")
