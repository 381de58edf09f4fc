import re
import subprocess
import sys

from samesuit import Client, Game
from tests.support.server import ROOT

PAGE = (ROOT / "docs" / "bots.md").read_text()


def test_the_examples_print_what_the_page_shows(server):
    scripts, shown = zip(*re.findall(r"```python\n(.*?)```\s+```text\n(.*?)```", PAGE, re.DOTALL), strict=True)
    assert len(scripts) == PAGE.count("```python")
    # The API's manual signs up with this name on the same server.
    program = "".join(scripts).replace("http://127.0.0.1:8000", server.url).replace("ada-bot", "ada-kit")
    printed = subprocess.check_output([sys.executable, "-c", program], text=True, timeout=300)
    # The solver's exact score changes whenever it is retrained.
    score = re.compile(r"solver: ([1-9]|10)\n")
    assert score.subn("", printed) == score.subn("", "".join(shown))


def test_the_page_names_every_method():
    for name in [*vars(Game), *vars(Client)]:
        assert name.startswith("_") or re.search(rf"[`. ]{name}[`(,)]", PAGE), name
