import json
import re
import sys

from tests.support.api import expect
from tests.support.server import ROOT, Server
from tests.vectors import verdicts

DECLARATION = re.search(r"```python\n(.*?)```", (ROOT / "docs" / "adding-a-variant.md").read_text(), re.DOTALL)[1]
SAMESUIT_WITH_IT = f"""
from games.engine.variants import *
{DECLARATION}
VARIANTS[YUKON_OPEN.key] = YUKON_OPEN

from config.cli import main
main()
"""


def test_the_manuals_declaration_is_all_that_a_new_variant_needs(tmp_path):
    lost_in_yukon = [row["seed"] for row in verdicts("yukon") if row["verdict"] == "unwinnable"]
    with Server(tmp_path, command=(sys.executable, "-c", SAMESUIT_WITH_IT)) as server:
        solved = map(json.loads, server.run("solve", "yukon-open", *lost_in_yukon[:6], "--json").splitlines())
        won = next(row for row in solved if row["verdict"] == "winnable")

        assert "yukon-open" in [variant["key"] for variant in expect(server.api.get("/variants"), 200)]
        player = server.api.guest()
        game = player.play(player.start("yukon-open", seed=won["seed"]), won["line"])
        assert game["status"] == "won"
        assert player.decided(game["claim"])["status"] == "verified"

        refusal = expect(player.act(player.start("yukon", seed=won["seed"]), *won["line"]), 422, "illegal_move")
        assert "empty column takes only a King" in refusal["detail"]
