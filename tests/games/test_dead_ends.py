"""A dead game with too many rearrangements for the quick search is found by a worker."""

from games.engine import Position
from games.engine.actions import State
from tests.support.api import expect

DEAD = Position.decode(
    "KD QC JD TC 9H,KC QH JS TD 9S 8D 7C 6D,KH,AS 3D 8C 7D 6S 5D 4S,4H 7S 6H 5S 4D 3S,QS 8S 6C 5H,2S QD JC TH 9C 8H"
    "|0 0 0 3 2 2 1|5 2 3 0|KS|9D JH 7H TS|"
)


def test_the_status_turns_to_stuck_and_stays_so_until_the_player_goes_back(server):
    player = server.api.guest()
    game = player.play(player.start("klondike-1", seed="1"), ["draw"])
    # The game is put in that position through its action's cache.
    state = State(1, DEAD, (*DEAD.hidden, 0), moves=1, last_move="draw").encode()
    server.python(
        f"from games.models import Action; Action.objects.filter(game={game['id']!r}).update(state={state!r})"
    )

    with player.socket(f"/games/{game['id']}?updates=all") as socket:
        game = socket.act(socket.next("game")["game"], "draw")["game"]
        assert game["status"] == "playing"
        assert socket.next("game")["game"] == game | {"status": "stuck"}
    assert expect(player.get(f"/games/{game['id']}"), 200)["status"] == "stuck"
    game = player.play(game, ["draw"])
    assert game["status"] == "stuck"
    assert player.play(game, ["restart"])["status"] == "playing"
