import pytest
from websockets.exceptions import ConnectionClosed, InvalidStatus

from tests.support.api import expect
from tests.support.deals import known_win

SEED, LINE = known_win()


def refusal(client, path, **options):
    with pytest.raises(InvalidStatus) as refused, client.socket(path, **options):
        pass
    return refused.value.response.status_code


def test_a_daily_played_on_the_socket_is_verified_and_the_outcome_is_pushed(server):
    player = server.api.account()
    game = player.start()
    with player.socket(f"/games/{game['id']}") as socket:
        assert socket.next() == {"type": "game", "game": game}
        for move in LINE:
            game = socket.act(game, move)["game"]
        assert (game["status"], game["claim"]["status"]) == ("won", "pending")
        claim = socket.next()["claim"]
    assert (claim["id"], claim["status"], claim["moves"]) == (game["claim"]["id"], "verified", len(LINE))


def test_a_change_from_one_device_reaches_the_others_socket(server):
    player = server.api.guest()
    game = player.start(seed=SEED)
    with player.socket(f"/games/{game['id']}") as phone, player.socket(f"/games/{game['id']}") as laptop:
        phone.next(), laptop.next()
        game = phone.act(game, LINE[0])["game"]
        assert laptop.next()["game"] == game
        game = expect(player.act(game, LINE[1]), 200)
        assert phone.next()["game"] == laptop.next()["game"] == game
        assert laptop.act(game, "undo")["game"]["moves"] == 1


def test_a_retry_applies_nothing_twice_and_another_old_version_is_stale(server):
    player = server.api.guest()
    dealt = player.start(seed=SEED)
    with player.socket(f"/games/{dealt['id']}") as socket:
        socket.next()
        game = socket.act(dealt, LINE[0])["game"]
        assert socket.act(dealt, LINE[0])["game"] == game
        stale = socket.act(dealt, "restart")
    assert (stale["type"], stale["code"], stale["game"]) == ("error", "stale_version", game)


@pytest.mark.parametrize(
    ("frame", "code"),
    [
        ("{", "malformed"),
        ("[" * 50_000, "malformed"),
        (b"\xff\xfe\xfd", "malformed"),
        ('{"type": "chat"}', "malformed"),
        ('{"type": "actions", "version": "0", "actions": ["draw"]}', "malformed"),
        ('{"type": "actions", "version": 0, "actions": ["t1 to t2"]}', "malformed"),
        ('{"type": "actions", "version": 0, "actions": ["draw"]}', "illegal_move"),
        (" " * (64 * 1024 + 1), "too_large"),
    ],
    ids=lambda value: repr(value[:30]),
)
def test_a_bad_frame_is_refused_and_the_socket_stays_open(server, frame, code):
    player = server.api.guest()
    game = player.start(seed=SEED)
    with player.socket(f"/games/{game['id']}") as socket:
        socket.next()
        socket.connection.send(frame)
        assert socket.next("error")["code"] == code
        assert socket.act(game, LINE[0])["game"]["version"] == 1


def test_only_the_owner_opens_a_games_socket(server):
    path = f"/games/{server.api.guest().start(seed=SEED)['id']}"
    assert refusal(server.api, path) == 401
    assert refusal(server.api, path, headers={"Authorization": "Bearer nonsense"}) == 401
    assert refusal(server.api.guest(), path) == 404
    assert refusal(server.api.guest(), "/nowhere") == 404


def test_a_cookie_opens_a_socket_only_from_the_sites_own_origin(server):
    secret = "a" * 32
    csrf = {"Cookie": f"csrftoken={secret}", "X-CSRFToken": secret}
    signed_in = server.api.request("POST", "/guests/session", headers=csrf)
    server.api.http.cookies.clear()
    [(name, key)] = [(name, key) for name, key in signed_in.cookies.items() if name.startswith("sessionid")]
    cookie = {"Cookie": f"{name}={key}; csrftoken={secret}"}
    body = {"variant": "russian", "seed": SEED}
    expect(server.api.request("POST", "/games", json=body, headers=cookie), 403, "forbidden")
    game = expect(server.api.request("POST", "/games", json=body, headers=csrf | cookie), 201)
    path = f"/games/{game['id']}"
    # The second is a browser that signed in before installations had cookie names of their own.
    for headers in (cookie, {"Cookie": f"sessionid={key}"}):
        with server.api.socket(path, headers=headers, origin=server.url) as socket:
            assert socket.next()["game"] == game
    for origin in (None, "http://127.0.0.1:1", "https://elsewhere.example"):
        assert refusal(server.api, path, headers=cookie, origin=origin) == 403


def test_revoking_a_token_closes_its_socket_and_no_other(server):
    first = server.api.account()
    second = server.api.sign_in(first.name)
    game = first.start(seed=SEED)
    with first.socket(f"/games/{game['id']}") as revoked, second.socket(f"/games/{game['id']}") as kept:
        revoked.next(), kept.next()
        expect(second.request("DELETE", f"/tokens/{first.token[:15]}"), 204)
        with pytest.raises(ConnectionClosed) as closed:
            revoked.next()
        assert closed.value.rcvd.code == 4401
        assert kept.act(game, LINE[0])["game"]["version"] == 1


def test_an_answer_repeats_the_requests_id_and_news_has_none(server):
    player = server.api.guest()
    game = player.start(seed=SEED)
    with player.socket(f"/games/{game['id']}") as socket:

        def answer(request_id, *actions):
            socket.send(type="actions", id=request_id, version=0, actions=actions)
            frame = socket.next()
            return frame.get("id", "none"), frame.get("code", frame["type"])

        socket.next()
        assert answer(0, "undo") == (0, "illegal_move")
        assert answer([1], LINE[0]) == ("none", "malformed")
        assert answer("first", LINE[0]) == ("first", "game")
        expect(player.act(game | {"version": 1}, "undo"), 200)
        assert socket.next().keys() == {"type", "game"}
