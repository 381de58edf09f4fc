"""Fill an empty data folder or database with a busy server's history, for timing pages and calls.

    SAMESUIT_DATA_DIR=DIR python -m benchmarks.populate [--players 100000] [--days 365] [--results 1000000]

With DATABASE_URL set too, that database is filled. Every player wins today's Russian daily. `regular`, whose password
is printed, wins every daily and is in every tenth race. Each player also has one unfinished game.
`populate_competitions` says what there is of clubs, ladders, challenges and tournaments.

Only `regular`'s dailies have actions, whose cached states are of the right size and no more. Each variant's latest
three dailies are deals of the test vectors, so their lines replay; older ones borrow those lines, which do not win.
"""

# ruff: noqa: E402

import argparse
import os
import random
import secrets
from collections.abc import Iterator
from datetime import date, timedelta
from functools import cache
from typing import Any
from uuid import uuid4

import django

if not os.environ.get("SAMESUIT_DATA_DIR"):
    raise SystemExit("Set SAMESUIT_DATA_DIR to a scratch folder, so that your own data is left alone.")
os.environ.setdefault("DJANGO_SETTINGS_MODULE", "config.settings")
django.setup()

from django.core.management import call_command
from django.core.management.color import no_style
from django.db import connection, transaction
from django.utils import timezone
from rich.progress import track

from dailies.models import Daily
from games.engine import VARIANTS
from games.engine.actions import State
from games.management.standalone import positive
from games.models import Action, Claim, Deal, Game
from leaderboard.models import Placing, Result, Standing
from leaderboard.services import rebuilding, scoring
from leaderboard.services.entries import Entry
from leaderboard.services.results import standings_from
from players.models import Player
from tests.leaderboard.support import line_of
from tests.vectors import rows

from .populate_competitions import Competitions

CROWDED = "russian"
REAL_DAYS = 3
PLAYERS_A_BATCH = 2_000
PLAYERS_A_RACE = 50
BOTS_ONE_IN = 100
IN_ORDER_OF_INSERTION: list[Any] = [Player, Game, Action, Claim, Result, Standing]
SQLITE_IN_A_HURRY = ["PRAGMA journal_mode=MEMORY", "PRAGMA synchronous=OFF", "PRAGMA cache_size=-2000000"]


def make_dailies(days: int, today: date) -> dict[tuple[str, int], Daily]:
    """By variant and days ago."""
    dailies, wins = {}, rows("wins")
    for variant in VARIANTS:
        known = [row for row in wins if row["variant"] == variant][:REAL_DAYS]
        for ago in range(days if known else 0):
            row = known[ago % len(known)]
            deal = Deal.objects.create(
                **{"variant": variant, "use": Deal.Use.CONTEST, "verdict": "winnable", "difficulty": "medium"},
                seed=row["seed"] if ago < len(known) else secrets.token_hex(16),
                line=" ".join(row["line"]),
                par=len(row["line"]),
            )
            dailies[variant, ago] = Daily.create(deal, today - timedelta(ago))
    return dailies


def actions_of(claim: Claim) -> Iterator[Action]:
    state = State.dealt(claim.game.deal.start).encode()
    for index, move in enumerate(claim.line.split()):
        yield Action(game=claim.game, version=index + 1, batch=index, action=move, at=claim.received_at, state=state)


class History:
    def __init__(self, *, players: int, days: int, results: int) -> None:
        self.dice, self.now, self.days = random.Random(1), timezone.now(), days
        self.dailies = make_dailies(days, self.now.date())
        self.variants = sorted({variant for variant, _ in self.dailies})
        self.left = {"players": players, "results": results}
        first_with_line = {daily.deal.line: daily for daily in reversed(self.dailies.values())}
        self.line = cache(lambda par_line, over: " ".join(line_of(first_with_line[par_line], over)))

    def won_by(self, player_id: int) -> Iterator[Daily]:
        """Today's crowded daily, and a share of the results left: a spell of days on a few favourite variants."""
        mean = self.left["results"] / self.left["players"]
        wanted = mean if self.left["players"] < PLAYERS_A_BATCH else 1 + (mean - 1) * self.dice.expovariate(1)
        wanted = len(self.dailies) if player_id == 1 else round(wanted)
        favourites = self.variants if player_id == 1 else self.dice.sample(self.variants, self.dice.randint(1, 4))
        first = self.dice.randrange(self.days)
        spell = ((variant, (first + day) % self.days) for day in range(self.days) for variant in favourites)
        chosen = {(CROWDED, 0)}
        while len(chosen) < wanted and (key := next(spell, None)):
            chosen.add(key)
        self.left["players"] -= 1
        self.left["results"] -= len(chosen)
        return (self.dailies[key] for key in sorted(chosen))

    def win(self, player: Player, daily: Daily) -> Claim:
        taken = timedelta(seconds=min(20_000, self.dice.lognormvariate(6.2, 0.7)))
        opens = daily.contest.opens_at
        started = opens + self.dice.random() * max(timedelta(), min(daily.closes_at, self.now) - opens - taken)
        line, style = self.line(daily.deal.line, 2 * int(self.dice.expovariate(0.12))), self.dice.random()
        game = Game(player=player, deal=daily.deal, contest=daily.contest, started_at=started)
        verified = {"status": "verified", "ranked": True, "timed": style < 0.9, "is_clean": style < 0.25}
        return Claim(game=game, line=line, moves=len(line.split()), received_at=started + taken, **verified)

    def add(self, player_ids: range) -> None:
        made: list[Any] = []
        for pk in player_ids:
            name, joined = "regular" if pk == 1 else f"player{pk}", self.now - timedelta(self.days)
            player = Player(pk=pk, username=name, name_key=name, is_bot=pk % BOTS_ONE_IN == 0, joined_at=joined)
            wins = {daily: self.win(player, daily) for daily in self.won_by(pk)}
            won = [Entry(player, daily, [claim], voided=False).result() for daily, claim in wins.items()]
            unfinished = Game(player=player, deal=self.dailies[self.dice.choice(self.variants), self.days - 1].deal)
            made += [player, unfinished, *won, *standings_from(player, scoring.totals(won))]
            for claim in wins.values():
                made += [claim.game, claim, *(actions_of(claim) if pk == 1 else [])]
        with transaction.atomic():
            for model in IN_ORDER_OF_INSERTION:
                model.objects.bulk_create([row for row in made if type(row) is model])

    def add_races(self, players: int) -> None:
        """Rated races of two, among the first few hundred people."""
        racers = [player_id for player_id in range(2, min(players + 1, 300)) if player_id % BOTS_ONE_IN]
        races, placings = players // PLAYERS_A_RACE, []
        for number in range(races):
            pair = self.dice.sample(racers, 2)
            if number % 10 == 0:
                pair[self.dice.randrange(2)] = 1
            race, at = uuid4(), self.now - timedelta(self.days) * (1 - number / races)
            for place, racer in enumerate(pair, 1):
                placings.append(Placing(race=race, variant=CROWDED, player_id=racer, entrant=racer, place=place, at=at))
        Placing.objects.bulk_create(placings)
        rebuilding.all_ratings()


def populate(*, players: int, days: int, results: int) -> None:
    call_command("migrate", verbosity=0)
    if Player.objects.exists() or Deal.objects.exists():
        raise SystemExit("This database is in use. Give an empty one.")
    on_sqlite = connection.vendor == "sqlite"
    with connection.cursor() as cursor:
        for setting in SQLITE_IN_A_HURRY * on_sqlite:
            cursor.execute(setting)
        history = History(players=players, days=days, results=results)
        for first in track(range(1, players + 1, PLAYERS_A_BATCH), "Filling"):
            history.add(range(first, min(players + 1, first + PLAYERS_A_BATCH)))
        history.add_races(players)
        Competitions(players=players, days=days).add()
        # PostgreSQL's autovacuum would have done the last of these. Nothing ever analyses a SQLite data folder.
        for statement in connection.ops.sequence_reset_sql(no_style(), [Player]) + ["VACUUM ANALYZE"] * (not on_sqlite):
            cursor.execute(statement)
    regular, password = Player.objects.get(username="regular"), secrets.token_urlsafe(9)
    regular.set_password(password)
    regular.save()
    print(f"{players:,} players and {Result.objects.count():,} results. The password of `regular` is {password}")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    for option, default in {"--players": 100_000, "--days": 365, "--results": 1_000_000}.items():
        parser.add_argument(option, type=positive(int), default=default)
    populate(**vars(parser.parse_args()))
