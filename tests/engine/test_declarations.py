from dataclasses import replace

import pytest

from games.engine import VARIANTS
from games.engine.cards import STANDARD, Pack
from games.engine.variants import Build, Stock, by_key


@pytest.mark.parametrize(
    ("key", "change", "complaint"),
    [
        ("yukon", {"hidden": (0, 1, 2)}, "hidden needs a number for each of the 7 columns"),
        ("yukon", {"columns": (20,) * 7}, "take 140 cards from a pack of 52"),
        ("yukon", {"columns": (4,) * 13, "hidden": (0,) * 13}, "1 to 10 columns, not 13"),
        ("klondike-1", {"deal_by_rows": True}, r"dealing by rows gives columns of \(4, 4"),
        ("yukon", {"columns": (), "hidden": ()}, "1 to 10 columns, not 0"),
        ("yukon", {"hidden": (1, 1, 2, 3, 4, 5, 6)}, "a column of 1 cannot have 1 face down"),
        ("yukon", {"hidden": (-1, 1, 2, 3, 4, 5, 6)}, "cannot have -1 face down"),
        ("yukon", {"hidden": [0, 1, 2, 3, 4, 5, 6]}, "hidden must be a tuple"),
        ("yukon", {"gap": "any"}, "gap must be a Gap"),
        ("yukon", {"key": "Open Yukon"}, "a key is"),
        ("yukon", {"key": "y" * 33}, "a key is"),
        ("yukon", {"title": " "}, "needs a title"),
        ("yukon", {"draw": 1}, "no stock to draw from"),
        ("yukon", {"draw_needs_full_columns": True}, "no stock to draw from"),
        ("yukon", {"stock": Stock.WASTE, "draw": 1}, "no cards are left for the stock"),
        ("klondike-1", {"stock": Stock.NONE, "draw": 0}, "24 cards are left over"),
        ("klondike-1", {"draw": 0}, "draw must say how many"),
        ("scorpion", {"draw": 8}, "8 cards cannot be dealt onto 7 columns"),
        ("scorpion", {"build": Build.ALTERNATE}, "never build a run"),
        ("freecell", {"cells": 5}, "0 to 4 cells, not 5"),
        ("spider-1", {"pack": Pack(STANDARD.ranks, "S" * 12)}, "1 to 8 groups"),
        ("klondike-1", {"pack": Pack(STANDARD.ranks, "CDHX")}, "groups are letters from"),
        ("klondike-1", {"pack": Pack("AA3456789TJQK", "CDHS")}, "ranks are two or more of"),
        ("klondike-1", {"pack": Pack("123456789TJQK", "CDHS")}, "ranks are two or more of"),
    ],
)
def test_a_declaration_that_cannot_be_played_is_refused_as_it_is_made(key, change, complaint):
    with pytest.raises(ValueError, match=complaint):
        replace(VARIANTS[key], **change)


def test_a_copy_that_keeps_its_key_does_not_replace_the_original():
    with pytest.raises(ValueError, match="Two variants have the key 'yukon'"):
        by_key(VARIANTS["yukon"], replace(VARIANTS["yukon"], title="Open Yukon"))
