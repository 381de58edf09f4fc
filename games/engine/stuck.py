"""Whether a game is stuck: no moves lead to progress. The answer depends only on cards that have been seen."""

from collections.abc import Iterator
from heapq import heappop, heappush
from itertools import pairwise

from .cards import Card, Cards
from .moves import destinations_in, legal_moves, moves_into
from .notation import CELL, COLUMN, DRAW, WASTE, Move
from .piles import can_draw, piles_of
from .play import play_unchecked
from .position import Position
from .variants import Build, Lift, Variant
from .visibility import Unseen

QUICK_STUCK_SEARCH = 400
"""Few enough positions that the answer to a move can wait for them."""
THOROUGH_STUCK_SEARCH = 100_000
"""As many positions as a worker can search in a few seconds."""

_OUT_OF_REACH = 1000


def is_stuck(
    variant: Variant, position: Position, unseen: Unseen, legal: list[Move], most_positions: int = QUICK_STUCK_SEARCH
) -> bool | None:
    """True if no stock card is unseen and no moves lead to progress. None if `most_positions` were too few to tell.

    Progress is turning a card, having more cards up, or having fewer in the stock and waste. The search ends as soon
    as a card would turn, so it never learns one.
    """
    if position.won or unseen[-1]:
        return False
    hidden, up, undealt = position.hidden, sum(position.foundations), len(position.stock) + len(position.waste)
    wanted = set() if variant.runs_leave else set(variant.pack.next_up(position.foundations))
    can_count = _is_like_spider(variant) and not undealt
    met, queue = {_shape(position)}, [(0, 0, position)]
    while queue:
        if len(met) > most_positions:
            return None
        *_, here = heappop(queue)
        if can_count and not _ranks_allow_progress(variant, here):
            continue
        successors = []
        for after in _successors(variant, here, legal if here is position else legal_moves(variant, here)):
            if after.hidden != hidden or sum(after.foundations) > up or len(after.stock) + len(after.waste) < undealt:
                return False
            successors.append(after)
        for after in successors:
            if (shape := _shape(after)) not in met:
                met.add(shape)
                heappush(queue, (_least_cover(after, wanted), len(met), after))
    return True


def _successors(variant: Variant, position: Position, legal: list[Move]) -> Iterator[Position]:
    """Positions one move away, where a waste card counts as one move however many draws it takes to reach."""
    # One gap is as good as another, and so is one free cell.
    spare = [(COLUMN, index) for index, column in enumerate(position.columns) if not column][1:]
    spare += [(CELL, index) for index, card in enumerate(position.cells) if not card][1:]
    for move in legal:
        if not ((move == DRAW and variant.has_waste) or move[2:4] in spare or move.source == move.target == CELL):
            yield play_unchecked(variant, position, move)
    if variant.has_waste:
        piles, sizes = piles_of(variant), set()
        waste, destinations = [piles.sources[WASTE, 0]], destinations_in(position, piles.targets.values())
        while len(position.waste) not in sizes and can_draw(variant, position):
            sizes.add(len(position.waste))
            position = play_unchecked(variant, position, DRAW)
            for move in moves_into(position, waste, destinations):
                yield play_unchecked(variant, position, move)


def _least_cover(position: Position, wanted: set[Card]) -> int:
    """The fewest cards that lie on a face-down card or a wanted one. Trying low cover first finds progress sooner."""
    least = _OUT_OF_REACH
    for column, hidden in zip(position.columns, position.hidden, strict=True):
        if hidden:
            least = min(least, len(column) - hidden)
        for card in wanted.intersection(column[hidden:]) if wanted else ():
            least = min(least, len(column) - 1 - column.index(card))
    return least


def _shape(position: Position) -> object:
    """Equal for positions that differ only in the order of their columns and cells."""
    return tuple(sorted(position.columns)), frozenset(position.cells), position.foundations


def _is_like_spider(variant: Variant) -> bool:
    """True if cards land by rank alone and move only as runs of one suit, and no card leaves but in a whole run."""
    by_rank = variant.build is Build.ANY and variant.lift is Lift.SUIT_RUN
    return by_rank and variant.runs_leave and not (variant.cells or variant.take_back)


def _ranks_allow_progress(variant: Variant, position: Position) -> bool:
    """False if counting ranks proves that a Spider position with no stock is stuck.

    Spider's cards can hop between bases of one rank in millions of combinations, but a hop leaves the same ranks at
    the ends of the columns. So this easier game ignores hops. It cuts each column into sequences of falling rank,
    and takes off a column's last sequence if some column ends in the rank above its first card. Where a sequence
    changes suit, its later card must hop away first, so the rank that it lies on must have ended a column at some time.
    Any real line takes sequences off in an order that this game allows, until a column is empty.
    """
    rank = variant.pack.rank
    columns = [_sequences(rank, cards[down:]) for cards, down in zip(position.columns, position.hidden, strict=True)]
    if not all(columns):
        return True
    ends = [rank[column[-1]] for column in position.columns]
    start = (0,) * len(columns)
    met, untried = {start}, [(start, ends, set(ends))]
    while untried:
        taken, ends, ever_ended = untried.pop()
        in_play = [cards for column, count in zip(columns, taken, strict=True) for cards in column[: count + 1]]
        if _may_complete_a_run(variant, in_play, ever_ended):
            return True
        for index, count in enumerate(taken):
            cards = columns[index][count]
            base = rank[cards[0]] + 1
            if base not in ends or any(a[1] != b[1] and rank[a] not in ever_ended for a, b in pairwise(cards)):
                continue
            if count + 1 == len(columns[index]):
                return True
            after, bared = (*taken[:index], count + 1, *taken[index + 1 :]), rank[columns[index][count + 1][-1]]
            if after not in met:
                met.add(after)
                untried.append((after, [*ends, bared], ever_ended | {bared}))
                untried[-1][1].remove(base)
    return False


def _sequences(rank: dict[Card, int], cards: Cards) -> list[Cards]:
    """The cards, cut wherever one is not a rank below the card under it. The exposed sequence comes first."""
    cuts = [index for index in range(len(cards)) if not index or rank[cards[index]] + 1 != rank[cards[index - 1]]]
    return [cards[start:end] for start, end in pairwise([*cuts, len(cards)])][::-1]


def _may_complete_a_run(variant: Variant, sequences: list[Cards], ever_ended: set[int]) -> bool:
    """True if some suit has all its cards here, each on the next already or able to land on a card of that rank."""
    rank, cards = variant.pack.rank, set().union(*sequences)
    suits = [run for run in variant.pack.full_foundations if cards.issuperset(run)]
    links = {link for sequence in sequences for link in pairwise(sequence)} if suits else ()
    return any(all(rank[base] in ever_ended or (base, card) in links for card, base in pairwise(run)) for run in suits)
