"""Positions, lines and figures as the terminal shows them."""

from collections.abc import Sequence

from rich.columns import Columns
from rich.text import Text

from games.engine import DRAW, Move, Position, Variant, replay
from games.engine.layout import UNSEEN, format_layout
from games.engine.notation import CELL, FOUNDATION
from games.engine.piles import piles_of
from games.engine.variants import Stock
from games.solver.answers import Verdict

VERDICT_STYLES = {Verdict.WINNABLE: "bold green", Verdict.UNWINNABLE: "bold red", Verdict.UNKNOWN: "bold yellow"}
# Black cards keep the terminal's own colour, which reads on any background.
_GROUP_STYLES = {"DHR": "red", "G": "green", "Z": "orange4", "V": "grey58", "Y": "gold3", "P": "magenta"}


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'s' * (count != 1)}"


def duration(seconds: float) -> str:
    if seconds >= 0.9995:
        return f"{seconds:,.1f} s"
    return f"{seconds * 1e3:.3g} ms" if seconds >= 0.0009995 else f"{seconds * 1e6:.3g} µs"


def show_position(variant: Variant, position: Position) -> Text:
    """The layout in colour. It can be pasted into a file for `solve --layout`."""
    text = _coloured(format_layout(variant, position))
    text.highlight_regex(r"(?m)^\w+:(.*\|)?", "dim")
    return text


def show_line(variant: Variant, start: Position, line: Sequence[Move]) -> Columns:
    """A legal line, numbered, with what each move does."""
    width = max((len(str(move)) for move in line), default=0)
    steps = [
        Text.assemble(
            (f"{number:>{len(str(len(line)))}} ", "dim"),
            (f"{move!s:{width}} ", "bold"),
            _coloured(narrate(variant, position, move)),
        )
        for number, (move, position) in enumerate(zip(line, replay(variant, start, line).positions, strict=False), 1)
    ]
    return Columns(steps, column_first=True, equal=True, padding=(0, 3))


def narrate(variant: Variant, position: Position, move: Move) -> str:
    if move == DRAW:
        if variant.stock is Stock.COLUMNS:
            return "deal a row"
        if not position.stock:
            return "start over"
        card = position.stock[: variant.draw][-1]
        return "turn the stock" if card == UNSEEN else f"turn {card}"
    card = piles_of(variant).sources[move[:2]].liftable(position)[-move.size]
    if move.target == FOUNDATION:
        return f"{card} up"
    if move.target == CELL:
        return f"{card} to cell"
    column = position.columns[move.target_index]
    return f"{card} on {column[-1]}" if column else f"{card} to gap"


def _coloured(words: str) -> Text:
    text = Text(words)
    for groups, style in _GROUP_STYLES.items():
        text.highlight_regex(rf"\b[2-9ATJQK][{groups}]\b", style)
    return text


def interval(low: float, high: float) -> str:
    """With a digit more where the ends would look alike, as FreeCell's would, both at 100%."""
    digits = 2 + (f"{low:.2%}" == f"{high:.2%}")
    return f"{low:.{digits}%} to {high:.{digits}%}"
