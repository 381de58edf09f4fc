"""What the fair-play checks cost a claim, on a server of its own: people's wins are checked, and bots' are not.

python -m benchmarks.claims [--wins 30] [--claims 300]
"""

import argparse
import statistics
import tempfile
import time

from games.management.standalone import positive
from tests.support.api import until
from tests.support.deals import known_win
from tests.support.server import Server

SLOW_CHECKS_TIMED = 20
SECONDS_OF_STUDY = 6
"""Every game is open this long before its last move, so that it is slow enough for a person."""


def time_to_board(server: Server, wins: int) -> None:
    """From the winning move until the board shows it, while a worker weighs the luck of the wins before."""
    line, players = known_win()[1], [server.api.account() for _ in range(wins)]
    # With an undo, so that they do not copy each other.
    games = [player.play(player.start(), [line[0], "undo", *line[:-1]]) for player in players]
    time.sleep(SECONDS_OF_STUDY)
    waits = []
    for player, game in zip(players, games, strict=True):
        began = time.perf_counter()
        player.act(game, line[-1])
        until(lambda player=player: player.get("/leaderboards/russian/today", size=1).json()["me"], pause=0.005)
        waits.append(1000 * (time.perf_counter() - began))
    median = statistics.median(waits)
    print(f"{wins} wins by people reached the board in a median of {median:.0f} ms, at most {max(waits):.0f} ms")


def time_deciding(count: int) -> None:
    """Runs beside the server. Wins with no undo, which are also looked up as copies, by people and bots in turn."""
    from games.services import claims
    from leaderboard.fair_play.services import checking
    from tests.leaderboard.support import account, file_win
    from tests.support.deals import plant_daily

    daily, spent, slow = plant_daily(number=1, days_ago=1), {"a bot": 0.0, "a person": 0.0}, []
    for number in range(2 * count):
        is_bot = bool(number % 2)
        claim = file_win(account(f"timed{number}", is_bot=is_bot), daily, seconds=100 + number, how="clean")
        began = time.process_time()
        claims.verify(claim.pk)
        spent["a bot" if is_bot else "a person"] += time.process_time() - began
        if number < 2 * SLOW_CHECKS_TIMED and not is_bot:
            began = time.process_time()
            checking.run_slow_checks(claim.pk)
            slow.append(time.process_time() - began)
    for who, seconds in spent.items():
        print(f"Deciding the win of {who}: {1000 * seconds / count:.1f} CPU ms, or {count / seconds:.0f} a second")
    print(f"The slow checks afterwards: a median of {1000 * statistics.median(slow):.0f} CPU ms")


def main(*, wins: int, claims: int) -> None:
    with tempfile.TemporaryDirectory() as folder:
        server = Server(folder)
        with server:
            server.python("plant_daily()")
            time_to_board(server, wins)
        print(server.python(f"from benchmarks.claims import time_deciding; time_deciding({claims})"), end="")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--wins", type=positive(int), default=30, help="timed through the server")
    parser.add_argument("--claims", type=positive(int), default=300, help="decided for people, and as many for bots")
    main(**vars(parser.parse_args()))
