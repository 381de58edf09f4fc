"""The searches that are tried in turn, each with its own idea of what things cost.

Each was tuned, by benchmarks/tune_weights.py, on the deals that those before it give up on. If all fail, each is tried
again with more room.
"""

from typing import Any

import numpy as np

# A row for each setting and a column for each attempt. "Rank" counts in fours, so that whole numbers are fine enough.
# fmt: off
_SETTINGS = {
    "nodes":       (200, 200, 300, 400, 700, 1500, 4000, 12000),  # Positions to try before giving up
    "move":        ( 35,  46,  36,  37,  37,  56,  13,   14),  # Each move
    "up":          ( -6, -18,  -3,   6,   4,   2,  -2,   -6),  # Each card that goes up
    "early":       ( -4,  -1, -23,  -6, -30, -12,  -2,   -2),  # Each step it is ahead of the lowest suit
    "cell":        ( 69, 126,  54,  79,  68,  43,  38,   54),  # Each card in a cell
    "cell_rank":   (  6,  -7,  -8,   5,  -4,  37,  -1,    8),  # That card's rank
    "cramped":     ( 54,  63, 262,  56, 114,  11,  26,   53),  # Divided by 1 + free cells + gaps
    "gap":         (-45, -60, -14, -40, -32, -49, -37,  -52),  # Each empty column
    "grounded":    ( 33,  32,  36,  33,  13,  19,  24,   22),  # A bottom card's rank below the King
    "head":        ( 64, 138,  34,  69,  44,  85,  19,   37),  # Each run that lies on a card
    "covers":      (  8,   5,  13,  18,   1,  16,   8,   13),  # Each run over a lower card
    "covers_low":  (  2, -20,   8,   3,   9,  -4,  -1,   -7),  # That lower card's rank below the King
    "stacked":     (-10,   3, -11, -18, -13,   3, -17,   -9),  # Each run, for every four runs under it
    "blocks":      ( -8,   4,  -3,  -8,  17,   1,   2,   -8),  # Each card over a lower one of its suit
    "tangled":     (  0,   7, -45,  40, -15,  -3,  -1,    1),  # Each card over one that it would take
    "buries":      ( 22,  16,  44,   5,  12,   3,  23,    6),  # Each card over one that could go up now
    "buries_soon": (  4,  -5,   5,  -3, -13,   0,   3,   -3),  # Each card over one that is next after that
    "shows_ready": (-44, -13, -35, -56, -55, -18, -16, -128),  # Once, for baring a card that can go up
    "shows_base":  (-10, -32, -32, -15, -13, -33,  -1,   -8),  # Once, for baring a base that a card needs
}
# fmt: on

MOST_NODES = 25_000
_FIRST = list(zip(*_SETTINGS.values(), strict=True))
_AGAIN = [(MOST_NODES, *weights) for _, *weights in _FIRST]
ATTEMPTS: Any = np.array(_FIRST + _AGAIN, [(name, np.int64) for name in _SETTINGS])
