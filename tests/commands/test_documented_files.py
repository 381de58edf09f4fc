import re
import subprocess
import sys

import pytest

from games.engine import VARIANTS
from games.engine.layout import parse_layout
from tests.support.server import ROOT

LAYOUTS = re.findall(r"```text (\S+)\n(.*?)```", (ROOT / "docs" / "commands.md").read_text(), re.DOTALL)


@pytest.mark.parametrize("number", range(3))
def test_the_manuals_layouts_are_read(number):
    key, text = LAYOUTS[number]
    assert not parse_layout(VARIANTS[key], text, allow_unseen="??" in text).won


def test_the_manuals_socket_example_prints_what_the_page_shows(server):
    page = (ROOT / "docs" / "api.md").read_text()
    script, shown = re.search(r"```python\n(.*?)```\s+```text\n(.*?)```", page, re.DOTALL).groups()
    command = [sys.executable, "-c", script.replace("127.0.0.1:8000", f"127.0.0.1:{server.port}")]
    assert subprocess.check_output(command, text=True, timeout=60) == shown
