"""From a seed to the opening position."""

import re
from hashlib import sha256

from .cards import Cards
from .errors import MalformedError
from .position import Position
from .variants import Variant

SEED = re.compile(r"[A-Za-z0-9_-]{1,64}")
_NUMBER = re.compile(r"[1-9][0-9]*")
_LAST_NUMBERED_DEAL = 2**31 - 1


def checked_seed(seed: str) -> str:
    if not SEED.fullmatch(seed):
        raise MalformedError(f"{seed[:70]!r} is not a seed. A seed is 1 to 64 letters, digits, _ or -")
    return seed


def shuffle(variant: Variant, seed: str) -> Cards:
    checked_seed(seed)
    if variant.numbered_deals and _NUMBER.fullmatch(seed) and int(seed) <= _LAST_NUMBERED_DEAL:
        return _numbered_shuffle(variant, int(seed))
    prefix = seed.encode()
    keyed = [(sha256(b"%b:%d" % (prefix, i)).digest(), card) for i, card in enumerate(variant.pack.cards)]
    return tuple([card for _, card in sorted(keyed)])


def _numbered_shuffle(variant: Variant, state: int) -> Cards:
    """Microsoft FreeCell's shuffle: the C runtime's generator picks from a pack sorted by rank."""
    left = [rank + group for rank in variant.pack.ranks for group in variant.pack.groups]
    dealt = []
    while left:
        state = (state * 214013 + 2531011) % 2**31
        pick = (state >> 16) % len(left)
        left[pick], left[-1] = left[-1], left[pick]
        dealt.append(left.pop())
    return tuple(dealt)


def lay_out(variant: Variant, cards: Cards) -> Position:
    """Deal an already shuffled pack."""
    width, on_table = len(variant.columns), sum(variant.columns)
    columns, start = [], 0
    for index, size in enumerate(variant.columns):
        columns.append(cards[index:on_table:width] if variant.deal_by_rows else cards[start : start + size])
        start += size
    foundations = (0,) * len(variant.pack.groups)
    return Position(tuple(columns), variant.hidden, foundations, cards[on_table:], (), (None,) * variant.cells)


def deal(variant: Variant, seed: str) -> Position:
    return lay_out(variant, shuffle(variant, seed))
