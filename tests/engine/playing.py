"""Seeded random play, small packs and a search without any pruning, for the tests of properties."""

import random
from collections import Counter
from dataclasses import replace
from functools import cache

import pytest
from hypothesis import settings

from games.engine import VARIANTS, deal, legal_moves, parse_move, play, replay, still_unseen
from games.engine.cards import Pack
from games.engine.layout import parse_layout
from tests.vectors import rows

every_variant = pytest.mark.parametrize("variant", VARIANTS.values(), ids=VARIANTS)
quick = settings(max_examples=60, derandomize=True, database=None, deadline=None)


def cards_in(variant, position):
    pack = variant.pack
    up = [
        rank + group
        for group, height in zip(pack.groups, position.foundations, strict=True)
        for rank in pack.ranks[:height]
    ]
    in_columns = [card for column in position.columns for card in column]
    return Counter([*up, *in_columns, *position.stock, *position.waste, *filter(None, position.cells)])


def walk(variant, seed, steps):
    """The positions along a line of random legal moves, the deal first."""
    chance = random.Random(f"{variant.key}:{seed}")
    positions = [deal(variant, seed)]
    while len(positions) <= steps and (moves := legal_moves(variant, positions[-1])):
        positions.append(play(variant, positions[-1], chance.choice(moves)))
    return positions


@cache
def games_of(variant):
    """Random games, which seldom get far, and a recorded win, which reaches the end game."""
    games = [walk(variant, f"walk{number}", 60) for number in range(3)]
    for row in [row for row in rows("wins") if row["variant"] == variant.key][:1]:
        games.append(replay(variant, deal(variant, row["seed"]), map(parse_move, row["line"])).positions)
    return games


def spread(variant, count):
    """About `count` positions, evenly spaced over `games_of`."""
    positions = [position for game in games_of(variant) for position in game]
    return positions[:: max(len(positions) // count, 1)]


def with_unseen(game):
    unseen = None
    for position in game:
        unseen = still_unseen(position, unseen)
        yield position, unseen


def reshuffled(position, unseen, chance):
    """The same position to look at, with the cards that were never shown in other places."""
    *in_columns, in_stock = unseen
    shown = len(position.stock) - in_stock
    cards = [card for column, count in zip(position.columns, in_columns, strict=True) for card in column[:count]]
    cards += position.stock[shown:]
    chance.shuffle(cards)
    columns = tuple(
        (*(cards.pop() for _ in range(count)), *column[count:])
        for column, count in zip(position.columns, in_columns, strict=True)
    )
    return position._replace(columns=columns, stock=(*position.stock[:shown], *cards))


def table(key, text):
    """A variant and a position drawn as a layout, in which / ends a line."""
    return VARIANTS[key], parse_layout(VARIANTS[key], text.replace("/", "\n"))


def _shrunk(key, ranks, groups, columns, hidden, **changes):
    return replace(VARIANTS[key], pack=Pack(ranks, groups), columns=columns, hidden=hidden, **changes)


SMALL = {
    variant.key: variant
    for variant in (
        _shrunk("russian", "A234", "CDHS", (4, 6, 6), (1, 1, 2)),
        _shrunk("yukon", "A234", "CDHS", (8, 8), (1, 2)),
        _shrunk("purple", "89TJ", "GZVY", (3, 4, 5), (2, 3, 4)),
        _shrunk("purple-hard", "89TJ", "GZVY", (2, 3, 4), (1, 2, 3)),
        _shrunk("klondike-1", "A234", "CDHS", (6, 6), (5, 5)),
        _shrunk("klondike-3", "A234", "CDHS", (4, 5), (3, 4)),
        _shrunk("scorpion", "A234", "CDH", (3, 3, 2, 2), (1, 1, 0, 0), draw=2),
        _shrunk("freecell", "A234", "CDHS", (6, 5, 5), (0, 0, 0), cells=1),
        _shrunk("spider-2", "A234", "HSH", (3, 3, 3), (2, 2, 2), draw=3),
    )
}


def explore(variant, start, most=2500):
    """Every position that can be reached, and those among them that can be won. Both are empty past `most`."""
    parents = {start: []}
    frontier = [start]
    for position in frontier:
        if len(frontier) > most:
            return [], set()
        for move in legal_moves(variant, position):
            after = play(variant, position, move)
            if after not in parents:
                frontier.append(after)
            parents.setdefault(after, []).append(position)
    winnable = {position for position in parents if position.won}
    rising = list(winnable)
    for position in rising:
        fresh = set(parents[position]) - winnable
        winnable |= fresh
        rising += fresh
    return frontier, winnable
