"""The deals that the table's tests play."""

import json
from pathlib import Path

from games.engine import VARIANTS, deal, parse_move, replay
from tests.support.deals import known_win

_SPIDER_4 = json.loads((Path(__file__).parent / "spider-4.json").read_text())
_QUICKEST = {"russian": 1, "purple": 2, "yukon": 3, "klondike-3": 3, "freecell": 2}

WINS = {
    key: (_SPIDER_4["seed"], tuple(_SPIDER_4["line"])) if key == "spider-4" else known_win(key, _QUICKEST.get(key, 0))
    for key in VARIANTS
}
"""A practice deal of each variant, and a line that wins it. Today's Russian and Purple are `known_win`'s first."""

# With par known, a win sets no solver compiling.
PLANTING = """
from tests.browser.deals import WINS
plant_daily('russian'); plant_daily('purple')
for key, (seed, line) in WINS.items():
    plant_stock(key, seed=seed, line=line, use='pool')
"""


def first_position(variant, wanted):
    """The moves of the variant's win up to the first position of which `wanted` says something, and what it says."""
    rules, (seed, line) = VARIANTS[variant], WINS[variant]
    positions = replay(rules, deal(rules, seed), map(parse_move, line)).positions
    return next((line[:index], said) for index, position in enumerate(positions) if (said := wanted(rules, position)))


# Russian deal 33 can be won after ten moves of its line. This eleventh loses it, and leaves it stuck.
LOST_SEED, _line = known_win("russian", 2)
LOST_LINE = (*_line[:10], "t4-t2:13")

# These moves pile thirty cards on column 5 of Russian deal 4577, where the last 14 may go to column 1.
LONG_SEED = "4577"
LONG_LINE = ("t2-t7:2", "t6-t7:4", "t1-t7", "t7-t4:11", "t4-t3:15", "t2-t3", "t5-t3:4", "t3-t5:25")
