"""A position as text that a person can read and type:

    Foundations: AC 3H
    Stock: 9D 2S
    Waste: 4C
    t1: KS QH
    t2: 7D 5C | 8S

A column runs from its bottom card, and the cards before a `|` lie face down. The labels of fc-solve are read too.
For the blind solver, `??` stands for a card that has not been seen, and `??x24` for 24 of them.
"""

import re
from collections import Counter
from dataclasses import dataclass
from itertools import groupby

from .cards import Card, Cards
from .errors import MalformedError
from .play import remove_runs
from .position import Position
from .variants import Stock, Variant

MOST_LAYOUT_BYTES = 64 * 1024
UNSEEN = "??"

_FOUNDATIONS, _CELLS, _STOCK, _WASTE = "Foundations", "Freecells", "Stock", "Waste"
_LABELS = {
    **dict.fromkeys(("FOUNDATIONS", "FOUNDATION", "FOUNDS", "FOUND", "DECKS", "DECK"), _FOUNDATIONS),
    **dict.fromkeys(("FREECELLS", "FREECELL", "FREE CELLS", "CELLS", "FC"), _CELLS),
    "STOCK": _STOCK,
    "WASTE": _WASTE,
}
_COLUMN_LABEL = re.compile(r"(?:T|COLUMN )?([0-9]{1,3})|")
_WORD = re.compile(r"\||[^\s,;|]+")
_UNSEEN_CARDS = re.compile(r"\?\??(?:[xX×*]([0-9]{1,2}))?")
# A phone follows a suit symbol with an invisible selector that picks its emoji or its text form.
_SUIT_LETTERS = str.maketrans("♣♦♥♠♧♢♡♤", "CDHSCDHS", "\ufe0e\ufe0f")
_TURN, _NOTHING = "|", ("-", "*")


def format_layout(variant: Variant, position: Position) -> str:
    """Every card of the position, the face-down ones too, as text that `parse_layout` rebuilds."""
    piles = {
        _FOUNDATIONS: [top for top in variant.pack.tops(position.foundations) if top],
        _CELLS: [card or "-" for card in position.cells] if any(position.cells) else [],
        _STOCK: position.stock,
        _WASTE: position.waste,
    }
    lines = [f"{label}: {' '.join(cards)}" for label, cards in piles.items() if cards]
    # Without a single bar, columns of the deal's sizes would be read as the deal, with its face-down cards.
    always_mark = any(variant.hidden) and not any(position.hidden) and _has_deal_sizes(variant, position.columns)
    for number, (column, hidden) in enumerate(zip(position.columns, position.hidden, strict=True), 1):
        words = (*column[:hidden], _TURN, *column[hidden:]) if hidden or always_mark else column
        lines.append(" ".join((f"t{number}:".ljust(len(f"t{len(position.columns)}:")), *words)).rstrip())
    return "\n".join(lines) + "\n"


@dataclass(frozen=True)
class _Line:
    number: int
    label: str
    words: list[str]

    def error(self, message: str) -> MalformedError:
        return MalformedError(f"Line {self.number}: {message}")

    def card(self, variant: Variant, word: str) -> Card:
        card = _spelled(word)
        if card not in variant.pack.rank:
            ranks, groups = " ".join(variant.pack.ranks), " ".join(dict.fromkeys(variant.pack.groups))
            raise self.error(
                f"{word[:24]!r} is not a card in {variant.title}. A card is a rank ({ranks}), then one of {groups}"
            )
        return card

    def cards(self, variant: Variant) -> Cards:
        words = (word for word in self.words if word not in (_TURN, *_NOTHING))
        return tuple(word if word == UNSEEN else self.card(variant, word) for word in words)


_ABSENT = _Line(0, "", [])


def parse_layout(variant: Variant, text: str, *, allow_unseen: bool = False) -> Position:
    """A deal or a mid-game position. Whatever is wrong with it raises `MalformedError`, naming the line.

    With `allow_unseen`, the position may have UNSEEN in place of cards that do not show.
    """
    piles, lines = _sort_lines(variant, text)
    _check_unseen(piles, lines, allow_unseen)
    foundations = _foundations(variant, piles[_FOUNDATIONS])
    columns = tuple(line.cards(variant) for line in lines)
    _check_columns_counted(variant, lines)
    unmarked_deal = _has_deal_sizes(variant, columns) and all({_TURN, UNSEEN}.isdisjoint(line.words) for line in lines)
    position = Position(
        columns,
        variant.hidden if unmarked_deal else tuple(_face_down(line) for line in lines),
        foundations,
        piles[_STOCK].cards(variant),
        piles[_WASTE].cards(variant),
        _cells(variant, piles[_CELLS]),
    )
    _check_pack(variant, position, piles, lines)
    _check_columns(variant, position, lines)
    _check_stock(variant, position, piles)
    return remove_runs(variant, position) if variant.runs_leave else position


def _spelled(word: str) -> str:
    return word.upper().translate(_SUIT_LETTERS).replace("10", "T")


def _words(text: str) -> list[str]:
    words: list[str] = []
    for word in _WORD.findall(text):
        unseen = _UNSEEN_CARDS.fullmatch(word)
        words += [UNSEEN] * int(unseen[1] or 1) if unseen else [word]
    return words


def _has_deal_sizes(variant: Variant, columns: tuple[Cards, ...]) -> bool:
    return tuple(map(len, columns)) == variant.columns


def _label(written: str) -> str:
    return " ".join(written.rpartition(":")[0].upper().split())


def _without_prose(variant: Variant, text: str) -> list[tuple[int, str]]:
    """The numbered lines without comments, and without the title, moves and verdict that commands print around them."""
    lines = [
        (number, written.partition("#")[0])
        for number, written in enumerate(text.splitlines(), 1)
        if not written.lstrip().startswith("#")
    ]
    columns = {f"T{number}" for number in range(1, len(variant.columns) + 1)}
    if not columns <= {_label(written) for _, written in lines}:
        return lines
    piles = columns | _LABELS.keys()
    paragraphs = [list(group) for _, group in groupby(lines, lambda line: not line[1].strip())]
    return [line for group in paragraphs if any(_label(written) in piles for _, written in group) for line in group]


def _sort_lines(variant: Variant, text: str) -> tuple[dict[str, _Line], list[_Line]]:
    """Sort the text's lines into those of the named piles, by label, and those of the columns."""
    has = {_FOUNDATIONS: True, _CELLS: variant.cells, _STOCK: variant.draw, _WASTE: variant.has_waste}
    piles, columns, with_blanks = dict.fromkeys(has, _ABSENT), [], []
    for number, written in _without_prose(variant, text):
        label, colon, rest = written.rpartition(":")
        line = _Line(number, _label(written), _words(rest))
        if pile := _LABELS.get(line.label):
            if not has[pile] and set(line.words).difference(_NOTHING):
                raise line.error(f"{variant.title} has no {pile.lower()}")
            if piles[pile] is not _ABSENT:
                raise line.error(f"line {piles[pile].number} already gave the {pile.lower()}")
            piles[pile] = line
        elif _COLUMN_LABEL.fullmatch(line.label):
            with_blanks.append(line)
            if colon or line.words:
                columns.append(line)
        else:
            labels = ", ".join(pile for pile in has if has[pile])
            raise line.error(f"{label.strip()[:24]!r} is not a pile. Use {labels}, or t1 to t{len(variant.columns)}")
    # fc-solve takes a blank line for an empty column, and so do we when nothing else makes the columns add up.
    return piles, with_blanks if columns and len(with_blanks) == len(variant.columns) else columns


def _check_columns_counted(variant: Variant, lines: list[_Line]) -> None:
    for number, line in enumerate(lines, 1):
        labelled = _COLUMN_LABEL.fullmatch(line.label)
        if labelled and labelled[1] and int(labelled[1]) != number:
            raise line.error(f"column {number} comes next, not column {int(labelled[1])}")
    width = len(variant.columns)
    if len(lines) > width:
        advice = ". The stock's line starts with Stock:" if variant.draw else ""
        raise lines[width].error(f"{variant.title} has only {width} columns{advice}")
    if len(lines) < width:
        raise MalformedError(
            f"{variant.title} has {width} columns, and this layout has {len(lines)}. "
            "Write one column a line, bottom card first, and a lone : for an empty one"
        )


def _face_down(line: _Line) -> int:
    if line.words.count(_TURN) > 1:
        raise line.error("a column has one |, between its face-down and its face-up cards")
    end = line.words.index(_TURN) if _TURN in line.words else _past_last_unseen(line)
    return sum(word not in _NOTHING for word in line.words[:end])


def _past_last_unseen(line: _Line) -> int:
    return max((index for index, word in enumerate(line.words, 1) if word == UNSEEN), default=0)


def _check_unseen(piles: dict[str, _Line], lines: list[_Line], allow_unseen: bool) -> None:
    """A card that shows must be named."""
    for line in (*lines, *piles.values()):
        if not (end := _past_last_unseen(line)):
            continue
        if not allow_unseen:
            raise line.error(f"every card must be named here. Only `samesuit chances` takes {UNSEEN}")
        if line in (piles[_FOUNDATIONS], piles[_CELLS]):
            raise line.error(f"these cards are face up, so none can be {UNSEEN}")
        if line is not piles[_STOCK] and set(line.words[end:]) <= {_TURN, *_NOTHING}:
            raise line.error(f"a pile's last card is face up, so it cannot be {UNSEEN}. Write the bottom card first")
        if _TURN in line.words[:end]:
            raise line.error(f"cards after the | are face up, so none can be {UNSEEN}")


def _foundations(variant: Variant, line: _Line) -> tuple[int, ...]:
    """Each is given by its top card: `5H`, or fc-solve's `H-5` and `H-0`."""
    pack = variant.pack
    heights = [0] * len(pack.groups)
    for word in line.words:
        group, dash, rank = _spelled(word).partition("-")
        if word in _NOTHING or (rank == "0" and group in set(pack.groups)):
            continue
        top = line.card(variant, rank + group if dash and rank + group in pack.rank else word)
        free = [index for index, letter in enumerate(pack.groups) if letter == top[1] and not heights[index]]
        if not free:
            raise line.error(f"{top} has no foundation left to lie on. Give only the top card of each")
        if variant.runs_leave and top[0] != pack.ranks[-1]:
            raise line.error(f"only complete runs leave in {variant.title}, so {top} cannot top a foundation")
        heights[free[0]] = pack.rank[top] + 1
    return tuple(heights)


def _cells(variant: Variant, line: _Line) -> tuple[Card | None, ...]:
    cells = [None if word in _NOTHING else line.card(variant, word) for word in line.words]
    if any(cells[variant.cells :]):
        raise line.error(f"{variant.title} has only {variant.cells} cells")
    return tuple((cells + [None] * variant.cells)[: variant.cells])


def _check_pack(variant: Variant, position: Position, piles: dict[str, _Line], lines: list[_Line]) -> None:
    """Every card of the pack is there, and no more often than in the pack."""
    pack = variant.pack
    places: dict[Card, list[int]] = {card: [] for card in (*pack.rank, UNSEEN)}
    for group, height in zip(pack.groups, position.foundations, strict=True):
        for rank in pack.ranks[:height]:
            places[rank + group].append(piles[_FOUNDATIONS].number)
    for line in (piles[_CELLS], piles[_STOCK], piles[_WASTE], *lines):
        for card in line.cards(variant):
            places[card].append(line.number)

    faults, missing = [], []
    for card, copies in Counter(pack.cards).items():
        numbers = sorted(places[card])
        missing += [card] * (copies - len(numbers))
        if len(numbers) > copies:
            times = "twice" if len(numbers) == 2 else f"{len(numbers)} times"
            where = _listed([f"line {number}" for number in dict.fromkeys(numbers)])
            faults.append(f"{card} appears {times}, on {where}" + f" (the pack has {copies})" * (copies > 1))
    del faults[3:]
    if (unseen := len(places[UNSEEN])) and unseen != len(missing):
        faults.append(f"{len(missing)} of the pack's cards are not named, but the layout has {unseen} {UNSEEN}")
        faults += _where_missing(variant, position, lines, len(missing) - unseen) if unseen < len(missing) else []
    elif missing and not unseen:
        faults.append(f"{_listed(missing)} {'is' if len(missing) == 1 else 'are'} missing")
        faults += _where_missing(variant, position, lines, len(missing))
    if faults:
        raise MalformedError("; ".join(faults))


def _where_missing(variant: Variant, position: Position, lines: list[_Line], missing: int) -> list[str]:
    """Hints on where missing cards belong. If the rest looks like a deal, a short column or no stock shows it."""
    shortfalls = [size - len(column) for size, column in zip(variant.columns, position.columns, strict=True)]
    if min(shortfalls) < 0 or any(position.foundations) or sum(shortfalls) > missing:
        return []
    hints = [
        f"line {line.number} has {size - short} of its column's {size} cards"
        for line, size, short in zip(lines, variant.columns, shortfalls, strict=True)
        if short
    ]
    if variant.draw and not position.stock and not position.waste:
        hints.append("the stock goes on a line that starts with Stock:")
    return hints


def _listed(words: list[str], most: int = 8) -> str:
    *others, last = words if len(words) <= most else [*words[: most - 1], f"{len(words) - most + 1} more"]
    return f"{', '.join(others)} and {last}" if others else last


def _check_columns(variant: Variant, position: Position, lines: list[_Line]) -> None:
    """Refuse a column that could not arise in play, because the solver's proofs assume that there is none."""
    for line, column, hidden, dealt in zip(lines, position.columns, position.hidden, variant.hidden, strict=True):
        if hidden > dealt:
            raise line.error(f"{variant.title} deals {dealt} of this column's cards face down, not {hidden}")
        if column and hidden == len(column):
            raise line.error("a column's last card is always face up, so the | goes before it")
        if variant.face_up_cards_are_built:
            for base, card in zip(column[hidden:], column[hidden + 1 :], strict=False):
                if card not in variant.takes[base]:
                    raise line.error(f"{card} cannot lie on a face-up {base}. Put a | after the face-down cards")


def _check_stock(variant: Variant, position: Position, piles: dict[str, _Line]) -> None:
    left, dealt = len(position.stock) + len(position.waste), len(variant.pack.cards) - sum(variant.columns)
    line = piles[_STOCK if position.stock else _WASTE]
    if left > dealt:
        raise line.error(f"{variant.title} leaves only {dealt} cards undealt, not {left}")
    if variant.stock is Stock.COLUMNS and left and (dealt - left) % variant.draw:
        raise line.error(f"the stock is dealt {variant.draw} cards at a time, so it cannot hold {left}")
