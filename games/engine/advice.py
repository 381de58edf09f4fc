"""What the table tells a player unasked: safe moves, the finish, and being stuck. All of it uses seen cards only."""

from collections.abc import Iterator
from heapq import heappop, heappush

from .cards import Card
from .moves import legal_moves, moves_between
from .notation import CELL, COLUMN, DRAW, FOUNDATION, WASTE, Move
from .piles import can_draw, piles_of
from .play import play
from .position import Position
from .variants import Variant
from .visibility import Unseen

# Past this many rearrangements the game is left as `playing`, so that an answer never waits on a long search.
MOST_POSITIONS_FOR_STUCK = 400
_OUT_OF_REACH = 1000


def safe_moves(variant: Variant, position: Position, legal: list[Move]) -> list[Move]:
    """The foundation moves among `legal` that can never cost the win."""
    return [
        move
        for move in legal
        if move.target == FOUNDATION
        # Taking a card out of a waste that turns several at a time changes which of the others come up.
        and not (move.source == WASTE and variant.draw > 1)
        and _is_never_needed(variant, position, piles_of(variant).sources[move[:2]].liftable(position)[-1])
    ]


def _is_never_needed(variant: Variant, position: Position, base: Card) -> bool:
    """True if no card will ever need to land on `base`.

    A card that is already up does not need to, unless it may come back to hold another. Where only built runs move,
    a card that could go up does not need to either, unless a third card needs to land on it. Where any group moves,
    even an Ace may need to land, to carry away the cards that cover it.
    """
    pack, bases = variant.pack, {base}
    while bases:
        cards = {card for base in bases for card in variant.takes[base]}
        bases = set()
        for card in cards:
            height = min(up for up, group in zip(position.foundations, pack.groups, strict=True) if group == card[1])
            wait = pack.rank[card] - height
            if wait > 0 or (wait == 0 and not variant.lifts_only_runs):
                return False
            if wait == 0 or (variant.take_back and pack.rank[card] >= min(position.foundations)):
                bases.add(card)
    return True


def finish(variant: Variant, position: Position, unseen: Unseen, legal: list[Move]) -> list[Move] | None:
    """The moves that end the game, once every card has been seen and only clearing up is left. Otherwise None."""
    if position.won or any(position.hidden) or unseen[-1]:
        return None
    line: list[Move] = []
    idle_draws = 0
    while not position.won:
        move = next((move for move in legal if _clears_up(variant, position, move)), None)
        idle_draws = 0 if move else idle_draws + 1
        if move is None:
            if not can_draw(variant, position) or idle_draws > 2 * (len(position.stock) + len(position.waste)) + 2:
                return None
            move = DRAW
        line.append(move)
        position = play(variant, position, move)
        legal = legal_moves(variant, position)
    return line


def _clears_up(variant: Variant, position: Position, move: Move) -> bool:
    """True if a card goes up or, where runs leave by themselves, a whole run joins its own suit."""
    if not variant.runs_leave:
        return move.target == FOUNDATION
    if move.source != COLUMN or move.target != COLUMN or not position.columns[move.target_index]:
        return False
    column, carries = position.columns[move.source_index], variant.carries
    under, run = column[: -move.size], column[-move.size :]
    bases = (position.columns[move.target_index][-1], *run)
    return all(card in carries[base] for base, card in zip(bases, run, strict=False)) and not (
        under and run[0] in carries[under[-1]]
    )


def is_stuck(variant: Variant, position: Position, unseen: Unseen, legal: list[Move]) -> bool:
    """True if no stock card is unseen and no run of legal moves makes progress.

    Progress is turning a card, having more cards up, or having fewer in the stock and waste. The search ends at the
    turning of a card, so it never learns one.
    """
    if position.won or unseen[-1]:
        return False
    level = _level(position)
    met, wanted = {_shape(position)}, _next_up(variant, position)
    frontier = [(0, 0, position)]
    while frontier:
        *_, here = heappop(frontier)
        moves = legal if here is position else legal_moves(variant, here)
        for after in _successors(variant, here, moves):
            if any(map(int.__lt__, _level(after), level)):
                return False
            if (shape := _shape(after)) not in met:
                met.add(shape)
                heappush(frontier, (_cover(after, wanted), len(met), after))
        if len(met) > MOST_POSITIONS_FOR_STUCK:
            return False
    return True


def _successors(variant: Variant, position: Position, legal: list[Move]) -> Iterator[Position]:
    """Positions one move away, where a waste card counts as one move however many draws it takes to reach."""
    # One gap is as good as another, and so is one free cell.
    spare = {(COLUMN, index) for index in _indexes(position.columns, ())[1:]}
    spare.update((CELL, index) for index in _indexes(position.cells, None)[1:])
    for move in legal:
        turns_waste = move == DRAW and variant.has_waste
        if not (turns_waste or move[2:4] in spare or move.source == move.target == CELL):
            yield play(variant, position, move)
    if variant.has_waste:
        sizes, piles = set(), piles_of(variant)
        while len(position.waste) not in sizes and can_draw(variant, position):
            sizes.add(len(position.waste))
            position = play(variant, position, DRAW)
            for move in moves_between(position, [piles.sources[WASTE, 0]], piles.targets.values()):
                yield play(variant, position, move)


def _next_up(variant: Variant, position: Position) -> set[Card]:
    if variant.runs_leave:
        return set()
    heights = zip(variant.pack.groups, position.foundations, strict=True)
    return {variant.pack.ranks[height : height + 1] + group for group, height in heights}


def _cover(position: Position, wanted: set[Card]) -> int:
    """The fewest cards that lie on a face-down card or a wanted one. Trying low cover first finds progress sooner."""
    least = _OUT_OF_REACH
    for column, hidden in zip(position.columns, position.hidden, strict=True):
        if hidden:
            least = min(least, len(column) - hidden)
        for card in wanted.intersection(column[hidden:]):
            least = min(least, len(column) - 1 - column.index(card))
    return least


def _indexes(piles: tuple[object, ...], empty: object) -> list[int]:
    return [index for index, pile in enumerate(piles) if pile == empty]


def _level(position: Position) -> tuple[int, int, int]:
    return sum(position.hidden), -sum(position.foundations), len(position.stock) + len(position.waste)


def _shape(position: Position) -> object:
    """Equal for positions that differ only in the order of their columns and cells."""
    return tuple(sorted(position.columns)), frozenset(position.cells), position.foundations
