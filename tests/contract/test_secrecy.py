"""All that a client can get during an open daily, from every route there is, searched for secrets."""

import itertools
import re
from datetime import UTC, datetime, timedelta
from hashlib import sha256

from games.engine import VARIANTS, deal, replay, visible
from games.solver.search import solve
from tests.support.routes import addresses
from tests.support.server import Server

RUSSIAN = VARIANTS["russian"]
CARD = re.compile(r"(?<![\w-])[2-9TJQKA][CDHS](?![\w-])")
MOVE = re.compile(r"t\d+-(?:t\d+|f)(?::\d+)?")
# These name a card by the rules alone, and say nothing of where it lies.
RULE = re.compile(r"goes only on \w\w|needs \w\w next")
PLAYED = 4


def winnable_deals():
    for number in itertools.count():
        seed = sha256(f"secret {number}".encode()).hexdigest()[:32]
        if line := solve(RUSSIAN, deal(RUSSIAN, seed), budget=10).line:
            yield seed, line


def test_no_seed_unseen_card_or_line_leaves_the_server_while_a_daily_is_open(tmp_path):
    (seed, moves), (next_seed, next_moves) = itertools.islice(winnable_deals(), 2)
    line, today = list(map(str, moves)), datetime.now(UTC).date()
    with Server(tmp_path) as server:
        # Read before any deal exists: the 404 page's picture, and the table's sheet of card faces.
        artwork = [
            CARD.findall(server.api.http.get(page).text) for page in ("/no-such-page", "/play/russian", "/play/yukon")
        ]
        server.python(
            f"plant_daily(seed={seed!r}, line={line})\n"
            f"plant_daily(days_ago=-1, seed={next_seed!r}, line={list(map(str, next_moves))})"
        )
        winner, player = server.api.account("winner"), server.api.account("player")
        won = winner.play(winner.start(), line)
        assert winner.decided(won["claim"])["ranked"]

        received = []
        server.api.http.event_hooks["response"] = [lambda r: received.append((r.url.path, f"{r.headers}{r.read()}"))]
        game = player.start()
        with player.socket(f"/games/{game['id']}") as socket, player.socket("/leaderboards/russian/today") as board:
            socket.next(), board.next()
            for move in line[:PLAYED]:
                game = socket.act(game, move)["game"]
            for source, target, size in itertools.product(range(1, 8), ["f", "t1", "t2"], ["", ":3", ":12"]):
                assert socket.act(game, f"t{source}-{target}{size}", "t1-t1")["type"] == "error"
                assert player.act(game, f"t{source}-{target}{size}", "t1-t1").status_code == 422
            assert player.act(game | {"version": 0}, "restart").status_code == 409
            claim = player.submit(game, [*line[:-30], "t7-t1:9"])
            assert socket.next("claim")["claim"]["status"] == "rejected"
        received += [("socket", frame) for frame in socket.received + board.received]

        values = {
            "variant": ["russian", "yukon"],
            "scope": ["russian", "overall"],
            "period": ["week"],
            "day": ["today", today, today + timedelta(days=1)],
            "name": ["winner", "player"],
            "seed": ["1"],
            "id": [game["id"], won["id"], claim["id"], won["claim"]["id"]],
        }
        cookie = server.python(
            "from django.test import Client; from players.models import Player; browser = Client()\n"
            "browser.force_login(Player.objects.get(username='player'))\n"
            "print(*(f'{name}={cookie.value}' for name, cookie in browser.cookies.items()))"
        )
        for address, headers in itertools.product(addresses(values), [{}, {"Cookie": cookie.strip()}]):
            assert server.api.http.get(address, headers=headers).status_code < 500, address
    received.append(("log", server.log))

    shown = [visible(RUSSIAN, position) for position in replay(RUSSIAN, deal(RUSSIAN, seed), moves[:PLAYED]).positions]
    seen = set(CARD.findall(str(shown)))
    assert len(seen) < 52
    assert len(received) > 300
    own = set(line[:PLAYED]) | {move for _, text in received if game["id"] in text for move in MOVE.findall(text)}
    for path, text in received:
        for secret in (seed, next_seed, sha256(f"russian:{next_seed}".encode()).hexdigest()):
            assert secret not in text, path
        assert " ".join(line[-8:]) not in " ".join(MOVE.findall(text)), path
        # Pages that teach or offer practice draw cards of their own, and the schema has examples.
        if not path.startswith(("/rules", "/practice", "/api/v1/schema")) and path != "/":
            cards = CARD.findall(RULE.sub("", text))
            assert set(cards) <= seen or cards in artwork, path
            assert set(MOVE.findall(text)) <= own or "unseen_card" in text, path
    assert player.token not in server.log
