"""A bot that races: python examples/race.py [URL]

It enters quick match at Russian, and takes a pacer if no other bot comes: start two, and they race each other. It plays
as bot.py does, from the cards that it has seen.
"""

from bot import RUSSIAN, sign_up, win


def main() -> None:
    client, name = sign_up(__doc__)
    print(f"{name} is looking for an opponent", flush=True)
    race = client.quick_match(RUSSIAN.key, pace=60)
    print(f"{name} is in the race at {client.url}/races/{race['id']}", flush=True)
    win(client.race_game(race["id"]))
    for player in sorted(client.race_result(race["id"])["players"], key=lambda player: player["place"] or 0):
        print(f"{player['place']}. {player['player']}: {player['status']} after {player['moves']} moves")


if __name__ == "__main__":
    main()
