import subprocess
import sys

from tests.support.deals import known_win

CONFIG = '{"post_hooks": [], "content_type_overrides": {"application/jsonl": "application/octet-stream"}}'
PROGRAM = """
import sys, time
from samesuit_client import AuthenticatedClient, Client, models
from samesuit_client.api.claims import get_claim
from samesuit_client.api.games import act, start_game
from samesuit_client.api.guests import create_guest

url, seed, *line = sys.argv[1:]
client = AuthenticatedClient(url, create_guest.sync(client=Client(url)).token)
game = start_game.sync(client=client, body=models.NewGameRequest(variant=models.VariantEnum.RUSSIAN, seed=seed))
refusal = act.sync(game.id, client=client, body=models.BatchRequest(version=0, actions=["undo"]))
for move in line:
    game = act.sync(game.id, client=client, body=models.BatchRequest(version=game.version, actions=[move]))
while (claim := get_claim.sync(game.claim.id, client=client)).status == "pending":
    time.sleep(0.05)
print(refusal.code, game.status, claim.status, claim.moves)
"""


def test_a_client_generated_from_the_schema_plays_a_game_unedited(server, tmp_path):
    (tmp_path / "schema.json").write_bytes(server.api.get("/schema").content)
    (tmp_path / "config.json").write_text(CONFIG)
    generate = "generate --path schema.json --config config.json --meta none --fail-on-warning".split()  # noqa: SIM905
    subprocess.run([sys.executable, "-m", "openapi_python_client", *generate], cwd=tmp_path, check=True)
    seed, line = known_win()
    play = [sys.executable, "-c", PROGRAM, server.url, seed, *line]
    assert (
        subprocess.check_output(play, cwd=tmp_path, text=True, timeout=120)
        == f"illegal_move won verified {len(line)}\n"
    )
