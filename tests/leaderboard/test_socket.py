import pytest
from websockets.exceptions import InvalidStatus

from tests.support.api import expect
from tests.support.deals import known_win


def test_a_stranger_is_told_when_the_board_or_the_standings_change(server):
    player = server.api.account()
    game = player.start("purple")
    with server.api.socket("/leaderboards/purple/today") as socket, server.api.socket("/standings") as standings:
        assert standings.next() == {"type": "standings"}
        frame = {"type": "board", "variant": "purple", "date": game["daily"]}
        assert socket.next() == frame
        player.submit(game, known_win("purple")[1])

        # Sooner than a routine check would send it.
        assert socket.connection.recv(timeout=20) == socket.received[0]
        assert standings.connection.recv(timeout=20) == standings.received[0]
        assert expect(player.get("/leaderboards/purple/today"), 200)["me"]["player"] == player.name


@pytest.mark.parametrize(("path", "status"), [("chess/today", 404), ("purple/2999-01-01", 404), ("purple/soon", 400)])
def test_there_is_no_socket_for_a_board_that_does_not_exist(server, path, status):
    with pytest.raises(InvalidStatus) as refusal:
        server.api.socket(f"/leaderboards/{path}")
    assert refusal.value.response.status_code == status
