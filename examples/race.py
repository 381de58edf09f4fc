"""A bot that races over the sockets: python examples/race.py [URL]

It enters quick match at Russian, and takes a pacer if no other bot comes: start two, and they race each other. It plays
as bot.py does, from the cards that it has seen.
"""

import json
import sys
import time

from bot import RUSSIAN, Api, Memory, sign_up
from websockets.sync.client import ClientConnection, connect


def open_socket(api: Api, path: str) -> ClientConnection:
    url = f"{api.url.replace('http', 'ws', 1)}/ws/v1{path}"
    return connect(url, additional_headers={"Authorization": f"Bearer {api.token}"})


def quick_match(api: Api) -> str:
    ticket = api.call("/quick-match", {"variant": RUSSIAN.key})
    while ticket["race"] is None:
        time.sleep(1)
        ticket = api.call("/quick-match/pacer", {"pace": 60}) if ticket["pacer_offered"] else api.call("/quick-match")
    return ticket["race"]


def play(socket: ClientConnection) -> None:
    game = json.loads(socket.recv())["game"]
    memory = Memory(game["position"])
    while game["status"] != "won":
        actions = ["restart"] * bool(game["moves"]) + [str(move) for move in memory.plan()]
        socket.send(json.dumps({"type": "actions", "version": game["version"], "actions": actions}))
        version = game["version"]
        while game["version"] == version:
            frame = json.loads(socket.recv())
            if frame["type"] == "error":
                sys.exit(frame["detail"])
            game = frame["game"]
        memory.look_at(game["position"])


def main() -> None:
    api, name = sign_up(__doc__)
    print(f"{name} is looking for an opponent", flush=True)
    race_id = quick_match(api)
    print(f"{name} is in the race at {api.url}/races/{race_id}", flush=True)

    with open_socket(api, f"/races/{race_id}") as socket:
        race = json.loads(socket.recv())["race"]
        while race["game"] is None:
            race = json.loads(socket.recv())["race"]
        with open_socket(api, f"/games/{race['game']}") as table:
            play(table)
        while race["status"] != "finished":
            race = json.loads(socket.recv())["race"]
    for player in sorted(race["players"], key=lambda player: player["place"]):
        print(f"{player['place']}. {player['player']}: {player['status']} after {player['moves']} moves")


if __name__ == "__main__":
    main()
