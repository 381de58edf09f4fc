"""The moves that the table may make for a player: safe ones, and the finish. Both depend on seen cards only."""

from .cards import Card
from .moves import legal_moves
from .notation import COLUMN, DRAW, FOUNDATION, WASTE, Move
from .piles import can_draw, piles_of
from .play import play_unchecked
from .position import Position
from .variants import Variant
from .visibility import Unseen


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
        position = play_unchecked(variant, position, move)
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
