import re

import pytest

from games.engine import VARIANTS
from games.engine.layout import parse_layout
from tests.support.server import ROOT

LAYOUTS = re.findall(r"```text (\S+)\n(.*?)```", (ROOT / "docs" / "commands.md").read_text(), re.DOTALL)


@pytest.mark.parametrize("number", range(2))
def test_the_manuals_layouts_are_read(number):
    key, text = LAYOUTS[number]
    assert not parse_layout(VARIANTS[key], text).won
