"""A corner of a table, on which a lesson asks for one move at a time. The engine judges each move that can be tried."""

from collections.abc import Iterator
from typing import Any, TypedDict

from games.engine import DRAW, IllegalMoveError, Move, Position, Variant, VisiblePosition, parse_move, play, visible
from games.engine.cards import Cards

COLUMNS = ("t1", "t2", "t3")


class Step(TypedDict):
    title: str
    task: str
    praise: str
    piles: list[str]
    """The names of those that are on show."""
    before: VisiblePosition
    move: str
    after: VisiblePosition
    legal_moves: list[str]
    refusals: dict[str, str]


class Scene:
    """Three columns, and whichever other piles `shows` names by their letter. `None` is a face-down card."""

    def __init__(self, variant: Variant, *columns: tuple[str | None, ...], shows: str = "", **piles: Any) -> None:
        in_play = {card for cards in (*columns, piles.get("stock", ())) for card in cards}
        # From the middle ranks, so that none of them invites a move to a gap or a foundation.
        rank = variant.pack.rank
        spare = iter(sorted((card for card in rank if card not in in_play), key=lambda card: abs(rank[card] - 5)))
        face_down = any(variant.hidden)
        laid: list[Cards] = [tuple(card or next(spare) for card in column) for column in columns]
        # The engine wants every column, and an empty one would change what is legal.
        unshown = len(variant.columns) - len(columns)
        self.variant, self.shows = variant, shows
        self.position = Position(
            columns=(*laid, *[variant.pack.cards[:1]] * unshown),
            hidden=(*(column.count(None) * face_down for column in columns), *[0] * unshown),
            foundations=(0,) * len(variant.pack.groups),
            stock=(),
            waste=(),
            cells=(None,) * variant.cells,
        )._replace(**piles)

    def ask(self, move: str, *, title: str, task: str, praise: str) -> Step:
        """The step that asks for this move. The scene goes on from after it."""
        before, legal, refusals = self.position, [], {}
        for tried in self._tries():
            try:
                play(self.variant, before, tried)
                legal.append(str(tried))
            except IllegalMoveError as error:
                refusals[str(tried)] = str(error)
        self.position = play(self.variant, before, parse_move(move))
        return Step(
            title=title,
            task=task,
            praise=praise,
            piles=self._piles(),
            before=visible(self.variant, before),
            move=move,
            after=visible(self.variant, self.position),
            legal_moves=legal,
            refusals=refusals,
        )

    def _piles(self) -> list[str]:
        foundations = [f"f{number + 1}" for number in range(len(self.variant.pack.groups))]
        cells = [f"c{number + 1}" for number in range(self.variant.cells)]
        return [*(pile for pile in ("s", "w", *cells, *foundations) if pile[0] in self.shows), *COLUMNS]

    def _tries(self) -> Iterator[Move]:
        piles = self._piles()
        if "s" in piles:
            yield DRAW
        sizes = dict(zip(COLUMNS, map(len, self.position.columns), strict=False))
        targets = dict.fromkeys("f" if pile[0] == "f" else pile for pile in piles if pile not in ("s", "w"))
        for source in (pile for pile in piles if pile[0] in "twc"):
            for size in range(1, sizes.get(source, 1) + 1):
                yield from (parse_move(f"{source}-{target}:{size}") for target in targets if target != source)
