import re
import sys

from games.engine import deal, variants
from games.solver.search import solve
from tests.support.api import expect
from tests.support.server import ROOT, Server
from tests.vectors import verdicts

DECLARATION = re.search(r"```python\n(.*?)```", (ROOT / "docs" / "adding-a-variant.md").read_text(), re.DOTALL)[1]
SAMESUIT_WITH_IT = f"""
from games.engine.variants import *
{DECLARATION}
VARIANTS[YUKON_OPEN.key] = YUKON_OPEN

from ops.cli import main
main()
"""


def test_the_manuals_declaration_is_all_that_a_new_variant_needs(tmp_path):
    lost_in_yukon = [row["seed"] for row in verdicts("yukon") if row["verdict"] == "unwinnable"]
    declared = dict(vars(variants))
    exec(DECLARATION, declared)
    variant = declared["YUKON_OPEN"]
    lines = ((seed, solve(variant, deal(variant, seed), budget=5).line) for seed in lost_in_yukon)
    seed, line = next((seed, list(map(str, line))) for seed, line in lines if line)

    with Server(tmp_path, command=(sys.executable, "-c", SAMESUIT_WITH_IT)) as server:
        assert "yukon-open" in [variant["key"] for variant in expect(server.api.get("/variants"), 200)]
        player = server.api.guest()
        game = player.play(player.start("yukon-open", seed=seed), line)
        assert game["status"] == "won"
        assert player.decided(game["claim"])["status"] == "verified"

        refusal = expect(player.act(player.start("yukon", seed=seed), *line), 422, "illegal_move")
        assert "empty column takes only a King" in refusal["detail"]
