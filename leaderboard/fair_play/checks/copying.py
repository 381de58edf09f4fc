"""Whether a line that repeats another game's can be a coincidence.

An opening is a line up to the move that turns the last face-down card. Honest players do repeat each other's: some
deals leave little choice, and good players make the same good moves. So a repeat is a copy only if the opening has
enough choice in it and, besides, the player never looked at the cards or the moves are too odd to share by chance.
"""

from collections.abc import Iterator, Sequence
from hashlib import sha256
from math import log2

from games import history
from games.engine import DRAW, Move, Position, Variant, legal_moves, play_unchecked, safe_moves

# Only workers load Numba.
lazy from games.solver.blind import Player, Strength, seen_along

FEWEST_BITS = 24
"""Of choice. Picking at random, one would repeat such an opening once in 2 ** 24 tries, or 16 million."""
FEWEST_ODD_BITS = 10
STRONG_PLAYERS, EXPERTS = 8, 4


def hides_cards(variant: Variant, position: Position) -> bool:
    """A stock with a waste hides nothing, since anyone may look through it."""
    return any(position.hidden) or (bool(position.stock) and not variant.has_waste)


def opening_of(variant: Variant, start: Position, line: Sequence[Move]) -> Sequence[Move]:
    """Of a line that wins. It is empty in a variant that hides no card."""
    position, length = start, 0
    while hides_cards(variant, position):
        position = play_unchecked(variant, position, line[length])
        length += 1
    return line[:length]


def digest(opening: Sequence[Move | str]) -> str:
    return sha256(history.write_line(opening).encode()).hexdigest()[:32]


def choices(variant: Variant, start: Position, opening: Sequence[Move]) -> dict[int, float]:
    """By its index, each move that was picked from several, and how many bits of choice that is."""
    bits, position = {}, start
    for index, move in enumerate(opening):
        legal = legal_moves(variant, position)
        options = sum(option != DRAW for option in legal)
        if options > 1 and move != DRAW and move not in safe_moves(variant, position, legal):
            bits[index] = log2(options)
        position = play_unchecked(variant, position, move)
    return bits


def has_enough_choice(variant: Variant, start: Position, opening: Sequence[Move], *, others: int) -> bool:
    """Without this, no repeat is a copy. `others` is how many openings it could have matched by chance."""
    return sum(choices(variant, start, opening).values()) >= FEWEST_BITS + log2(others)


def odd_bits(variant: Variant, start: Position, opening: Sequence[Move], *, enough: float = 0) -> float:
    """The bits of choice in moves that none of a panel of good blind players would make.

    Each player can only lower the count, so no more are asked once it is under `enough`.
    """
    odd, views = choices(variant, start, opening), list(seen_along(variant, start, opening))
    for player in _panel():
        if sum(odd.values()) < enough:
            break
        for index, (seen, move) in enumerate(zip(views, opening[: max(odd, default=0) + 1], strict=False)):
            if player.next_action(seen) == move:
                odd.pop(index, None)
    return sum(odd.values())


def is_too_odd_to_share(variant: Variant, start: Position, opening: Sequence[Move]) -> bool:
    return odd_bits(variant, start, opening, enough=FEWEST_ODD_BITS) >= FEWEST_ODD_BITS


def _panel() -> Iterator[Player]:
    for strength, count in ((Strength.STRONG, STRONG_PLAYERS), (Strength.EXPERT, EXPERTS)):
        yield from (Player(strength, seed) for seed in range(count))
