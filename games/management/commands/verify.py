import sys
from typing import Any, NoReturn

from django.core.management.base import CommandParser
from rich.text import Text

from games.engine import IllegalMoveError, MalformedError, Position, Variant, deal, parse_move, play
from games.engine.transcript import MOST_TRANSCRIPT_BYTES, split_moves
from games.management.display import counted, show_position
from games.management.standalone import StandaloneCommand, read_text


class Command(StandaloneCommand):
    help = "Replay a line from its seed. Exits 0 if it wins, and otherwise 1, naming the first bad move."

    def add_arguments(self, parser: CommandParser) -> None:
        super().add_arguments(parser)
        parser.add_argument("seed")
        parser.add_argument("file", help="moves separated by spaces, commas or lines, or in JSON; - is standard input")

    def handle(self, *, variant: Variant, seed: str, file: str, **options: Any) -> None:
        position = deal(variant, seed)
        line = split_moves(read_text(file, MOST_TRANSCRIPT_BYTES))
        for number, text in enumerate(line, 1):
            try:
                position = play(variant, position, parse_move(text))
            except MalformedError as error:
                self.reject(f"Move {number}: {error}.", variant, position)
            except IllegalMoveError as error:
                self.reject(f"Move {number}, {text}, is illegal: {error}.", variant, position)
        if not position.won:
            left = counted(len(variant.pack.cards) - sum(position.foundations), "card")
            self.reject(
                f"The line is legal but stops after {counted(len(line), 'move')}, with {left} left.", variant, position
            )
        outcome = f" The line wins {variant.title}, seed {seed}, in {counted(len(line), 'move')}."
        self.console.print(Text.assemble(("Verified.", "bold green"), outcome), soft_wrap=True)

    def reject(self, reason: str, variant: Variant, position: Position) -> NoReturn:
        self.console.print(Text.assemble(("Rejected.", "bold red"), f" {reason}\n"), soft_wrap=True)
        self.console.print(show_position(variant, position), soft_wrap=True, end="")
        sys.exit(1)
