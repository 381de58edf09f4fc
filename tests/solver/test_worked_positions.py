"""Each page of the solver's manual works through a position, and ends in a shortest line or in `unwinnable`."""

import re

import pytest

from games.engine import VARIANTS, parse_move, replay
from games.engine.layout import parse_layout
from games.solver import par, search
from tests.support.server import ROOT

SECTION = re.compile(r"## A worked position\s+In `(\S+)`.*?```text\n(.*?)```.*?`([^`]+)`", re.DOTALL)


@pytest.mark.parametrize("page", ["open-columns", "waste", "freecell", "general", "par-and-difficulty"])
def test_the_solver_agrees_with_the_manual(page):
    key, layout, outcome = SECTION.search((ROOT / "docs" / "solver" / f"{page}.md").read_text()).groups()
    variant = VARIANTS[key]
    position = parse_layout(variant, layout)
    solution = search.solve(variant, position, budget=10)
    if outcome == "unwinnable":
        assert (solution.verdict, solution.nodes) == (outcome, 1)
    else:
        line = list(map(parse_move, outcome.split()))
        assert replay(variant, position, line).won
        assert len(par.shorten(variant, position, solution.line, budget=0.02).line) == len(line)
