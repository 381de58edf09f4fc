"""The records that the blind solver's kernels work on.

A node is a position as the player knows it. Where a card is unseen the node holds a stand-in, and no kernel reads which
card that is. The real card, or a sampled one, enters only through `reveal`, after the move that shows it was chosen.
"""

from typing import Any

import numpy as np

from ..general.board import BOARD, MOST_COLUMNS, RULES, SLOTS
from ..general.moves import MOST_MOVES
from ..waste.board import DEAL_WORDS
from ..waste.rules import WORDS
from .vectors import WIDTH

type Node = Any
type Work = Any

OPEN, EXPANDED, REVEALS, WON = range(4)
"""A node's kind. A plan ends at one that REVEALS, where an unseen card is about to show, or that is WON."""

STOCK_PILE = MOST_COLUMNS
"""Where the stock comes in arrays that have an entry for each column."""

MOST_NODES = 4096
MOST_STEPS = 1024
"""In one plan."""
MEMORY = 1 << 14

TABLE_ROWS, TABLES = 128, 16
"""Each feature is a row of the network's weights, and each kind of feature has a table of rows."""
SECOND_LAYER = TABLE_ROWS * TABLES
SECOND_BIAS, OUTPUT, SHORTCUT, WEIGHT_ROWS = range(SECOND_LAYER + WIDTH, SECOND_LAYER + WIDTH + 4)
MOST_ITEMS, MOST_FEATURES, MOST_RELATIVES = 128, 1536, 12

NODE = np.dtype(
    [
        *((name, np.int64) for name in ("kind", "key", "parent", "depth", "progress")),
        *((name, np.int64) for name in ("step", "brought")),  # How it was reached from its parent.
        ("value", np.float64),  # The network's log-odds of a win.
        ("score", np.float64),  # The value as this player judges it.
        ("unseen", np.uint8, STOCK_PILE + 1),  # How many cards are, at the bottom of each pile.
        # With a waste: the waste family's state, the stock cards that drawing can reach, and in each column the card
        # that lies on the unseen ones.
        *((name, np.int64) for name in ("pinned", "face", "stock", "up", "reach", "drawable")),
        ("cover", np.uint8, MOST_COLUMNS),
        # Otherwise: the general family's board, its stand-ins, and whether unseen cards are about to be dealt.
        ("board", BOARD),
        ("is_unseen", np.uint8, SLOTS),
        ("deals", np.bool_),
    ],
    align=True,
)

WORK = np.dtype(
    [
        ("weights", np.float32, (WEIGHT_ROWS, WIDTH)),
        ("pooled", np.float32, (1, WIDTH)),
        ("rules", RULES),
        ("has_waste", np.bool_),  # Whether nodes hold the waste family's state.
        *((name, np.float64) for name in ("greed", "reluctance", "hopeless")),  # As in `Method`.
        ("waste_rules", np.int64, WORDS),
        ("deal", np.int64, DEAL_WORDS),
        ("waste_steps", np.uint8, 256),
        ("first_slot", np.int64, STOCK_PILE + 1),  # Where each pile's unseen cards start in a sample, bottom first.
        # The cards that matter to each card, and the table for each of those relations.
        ("relatives", np.uint8, (SLOTS, MOST_RELATIVES)),
        ("relation_table", np.uint16, MOST_RELATIVES),
        ("relations", np.int64),
        # A node's description: a list of features, cut into items.
        ("features", np.uint16, MOST_FEATURES),
        ("item_count", np.int64),
        ("item_ends", np.uint16, MOST_ITEMS),
        *((name, np.uint8, SLOTS) for name in ("status", "column", "height", "above", "detail", "extra")),
        # A search, and the plan that it leads to.
        ("moves", np.int64, MOST_MOVES),
        *((name, np.int64) for name in ("nodes", "searches", "plan_search", "plan_length", "least_left", "idle_steps")),
        ("met", np.int64, MEMORY),
        ("walked", np.int64, MEMORY),
        ("plan", np.int64, (MOST_STEPS, 2)),
    ],
    align=True,
)
