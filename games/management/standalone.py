"""What the commands that need no server share. They use the engine and the solver alone: no settings, no database."""

import json
import math
import os
import signal
import sys
from argparse import ArgumentParser, ArgumentTypeError
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

from django.core.management.base import BaseCommand, CommandParser
from rich.console import Console

# Importing Numba takes a second, which `--help` and a mistyped file should not wait for.
lazy from numba.core import event

from games.engine import VARIANTS, MalformedError, Variant

DEFAULT_BUDGET = 10.0
COMPILING = "Compiling the solver, which can take a minute. Later runs need not wait for it."


class StandaloneCommand(BaseCommand):
    requires_system_checks = []
    suppressed_base_arguments = {"--version", "--verbosity", "--settings", "--pythonpath", "--traceback"}

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("variant", type=variant_named, help=", ".join(VARIANTS))

    def execute(self, *args: Any, **options: Any) -> None:
        self.console = Console(
            file=options.get("stdout"),
            no_color=options["no_color"] or None,
            force_terminal=options["force_color"] or None,
            markup=False,
            emoji=False,
            highlight=False,
        )
        try:
            super().execute(*args, **options)
        except MalformedError as error:
            self.stderr.write(str(error))
            sys.exit(1)
        except KeyboardInterrupt:
            sys.exit(130)
        except BrokenPipeError:
            # The reader has what it wanted, as with `| head`. Python flushes once more on the way out.
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
            sys.exit(1)

    def write_json(self, row: dict[str, object]) -> None:
        self.stdout.write(json.dumps(row))
        self.stdout.flush()


class SearchCommand(StandaloneCommand):
    """A command that searches in its own process."""

    def run_from_argv(self, argv: list[str]) -> None:
        # Python's own handler would wait for the search to end before Ctrl-C took effect.
        signal.signal(signal.SIGINT, signal.SIG_DFL)
        super().run_from_argv(argv)


def say_when_compiling() -> None:
    """On a terminal, say why a first search is slow. Numba tells of each kernel that it does not find in its cache."""
    if not sys.stderr.isatty():
        return
    unsaid = [COMPILING]

    class Notice(event.Listener):
        def on_start(self, _: event.Event) -> None:
            if unsaid:
                print(unsaid.pop(), file=sys.stderr, flush=True)

        def on_end(self, _: event.Event) -> None:
            pass

    event.register("numba:compile", Notice())


@contextmanager
def spinner(message: str) -> Iterator[None]:
    with Console(stderr=True).status(message) as status:
        # Ctrl-C leaves no chance to bring a hidden cursor back.
        status.console.show_cursor()
        yield


def variant_named(key: str) -> Variant:
    if key.lower() not in VARIANTS:
        raise ArgumentTypeError(f"{key!r} is not a variant. Choose from {', '.join(VARIANTS)}")
    return VARIANTS[key.lower()]


def positive[Number: (int, float)](kind: type[Number]) -> Callable[[str], Number]:
    def number(text: str) -> Number:
        value = kind(text)
        if not 0 < value < math.inf:
            raise ArgumentTypeError(f"{text} is not a number above 0")
        return value

    return number


def add_budget(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--budget",
        type=positive(float),
        default=DEFAULT_BUDGET,
        metavar="SECONDS",
        help="CPU time for each deal, after which its verdict is unknown (default: %(default)g)",
    )


def read_text(path: str, most_bytes: int) -> str:
    """A file's text, or standard input's for `-`. A byte that is no text stays visible, for the parser to name."""
    try:
        with open(sys.stdin.fileno() if path == "-" else path, "rb", closefd=path != "-") as file:
            data = file.read(most_bytes + 1)
    except OSError as error:
        raise MalformedError(f"Cannot read {path}: {error.strerror}") from None
    if len(data) > most_bytes:
        raise MalformedError(f"{'The input' if path == '-' else path} is over the limit of {most_bytes // 1024:,} KiB")
    return data.decode(json.detect_encoding(data), errors="replace")
