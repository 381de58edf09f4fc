"""A bot that climbs the Russian ladder: python examples/ladder.py [URL [GAMES]]"""

import secrets
import sys

from samesuit import BlindSolver, Client

client = Client(*sys.argv[1:2])
client.sign_up(f"bot-{secrets.token_hex(3)}", secrets.token_urlsafe(), is_bot=True)
for _ in range(int(sys.argv[2]) if sys.argv[2:] else 10):
    game = client.ladder_game("russian")
    if not BlindSolver(game).play():  # Your own bot goes here.
        game.resign()
    ended = client.ladder_result(game)
    print(f"{ended['result']} after {game.moves} moves: rating {ended['rating']}", flush=True)
