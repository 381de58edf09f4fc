"""Fill an empty data folder or database with a busy server's history, for timing pages and calls.

    SAMESUIT_DATA_DIR=DIR python -m benchmarks.populate [--players 100000] [--days 365] [--results 1000000]

With DATABASE_URL set too, that database is filled. Every player wins today's Russian daily. `regular`, whose password
is printed, wins every daily and is in every tenth race. Each player also has one unfinished game.

Only `regular`'s games have actions, whose cached states are of the right size and no more. Each variant's latest
three dailies are deals of the test vectors, so their lines replay; older ones borrow those lines, which do not win.
"""

# ruff: noqa: E402

import argparse
import os
import random
import secrets
from collections import namedtuple
from collections.abc import Iterator, Sequence
from datetime import date, datetime, timedelta
from functools import cache
from itertools import count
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
from django.db.models import Model
from django.utils import timezone
from rich.progress import track

from dailies.models import Daily, midnight
from games.engine import VARIANTS
from games.history import State
from games.management.standalone import positive
from games.models import Action, Claim, Deal, Game
from leaderboard.models import Placing, Result, Standing
from leaderboard.services import rebuilding, scoring
from players.models import Player
from tests.leaderboard.support import line_of
from tests.vectors import rows

CROWDED = "russian"
REAL_DAYS = 3
PLAYERS_A_BATCH = 2_000
PLAYERS_A_RACE = 50
BOTS_ONE_IN = 100
SQLITE_IN_A_HURRY = ["PRAGMA journal_mode=MEMORY", "PRAGMA synchronous=OFF", "PRAGMA cache_size=-2000000"]
GAME = ("id", "player_id", "deal_id", "contest_id", "started_at")
ACTION = ("game_id", "version", "batch", "action", "at", "state")
CLAIM = ("id", "game_id", "line", "moves", "received_at", "status", "timed", "is_clean", "ranked")
STANDING = ("player_id", "scope", "period", "pool", *Standing.SUMS)
Win = namedtuple(
    "Win",
    "player_id date variant daily_id pool points claim_id moves milliseconds "
    "timed_claim_id timed_moves timed_milliseconds clean_moves clean_points",
)


def insert(model: type[Model], columns: Sequence[str], values: Sequence[Sequence[Any]]) -> None:
    """Rows as the database takes them. Other columns get their defaults."""
    others = [field for field in model._meta.concrete_fields if field.column not in (*columns, "id")]
    others = [field for field in others if not field.has_db_default()]
    defaults = tuple(field.get_db_prep_save(field.get_default(), connection) for field in others)
    names = [*columns, *(str(field.column) for field in others)]
    target = f"{model._meta.db_table} ({', '.join(map(connection.ops.quote_name, names))})"
    full = ((*row, *defaults) for row in values)
    with connection.cursor() as cursor:
        if connection.vendor == "sqlite":
            connection.connection.executemany(f"INSERT INTO {target} VALUES ({', '.join('?' * len(names))})", full)
            return
        with cursor.copy(f"COPY {target} FROM STDIN") as copy:
            for row in full:
                copy.write_row(row)


def stamp(time: datetime) -> str:
    """Without its +00:00, which both databases assume."""
    return str(time)[:-6]


@cache
def hours(day: date) -> tuple[datetime, datetime]:
    return midnight(day), midnight(day + timedelta(1))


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


class History:
    def __init__(self, *, players: int, days: int, results: int) -> None:
        self.dice, self.now, self.days = random.Random(1), timezone.now(), days
        self.dailies = make_dailies(days, self.now.date())
        self.variants = sorted({variant for variant, _ in self.dailies})
        self.left = {"players": players, "results": results}
        # In order, which fills an index quickly, yet spread as widely as random ones.
        self.ids = (f"{number:032x}" for number in count(1, 2**128 // (results + 2 * players + len(self.dailies))))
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

    def add(self, player_ids: range) -> None:
        dice, accounts = self.dice, []
        games: list[tuple[Any, ...]] = []
        actions: list[tuple[Any, ...]] = []
        claims, totals = [], []
        wins: list[Any] = []
        for player_id in player_ids:
            name, is_bot = "regular" if player_id == 1 else f"player{player_id}", player_id % BOTS_ONE_IN == 0
            accounts.append((player_id, name, name, is_bot, "!", stamp(self.now - timedelta(self.days))))
            first_win = len(wins)
            for daily in self.won_by(player_id):
                taken = timedelta(seconds=min(20_000, dice.lognormvariate(6.2, 0.7)))
                opens, closes_at = hours(daily.date)
                started = opens + dice.random() * max(timedelta(), min(closes_at, self.now) - opens - taken)
                over, style = 2 * int(dice.expovariate(0.12)), dice.random()
                par, game_id = daily.deal.par or 0, next(self.ids)
                timed, clean = style < 0.9, style < 0.25
                games.append((game_id, player_id, daily.deal.pk, daily.pk, stamp(started)))
                claim = (self.line(daily.deal.line, over), par + over, stamp(started + taken), "verified", timed, clean)
                claims.append((game_id, game_id, *claim, True))
                if player_id == 1:
                    state, at = State.dealt(daily.deal.start).encode(), stamp(started)
                    actions += [(game_id, n + 1, n, move, at, state) for n, move in enumerate(claim[0].split())]
                where = (player_id, daily.date, daily.variant, daily.pk, int(is_bot))
                best = (game_id, par + over, round(taken.total_seconds() * 1000))
                first = (*(best if timed else (None, None, None)), par + over if clean else None)
                points = scoring.points(par + over, par=par)
                wins.append(Win._make((*where, points, *best, *first, points * clean)))
            for key, sums in scoring.totals(wins[first_win:]).items():
                totals.append((player_id, *key, int(is_bot), *(sums[field] for field in Standing.SUMS)))
            unfinished = self.dailies[dice.choice(self.variants), self.days - 1].deal.pk
            games.append((next(self.ids), player_id, unfinished, None, stamp(self.now)))
        with transaction.atomic():
            insert(Player, ("id", "username", "name_key", "is_bot", "password", "joined_at"), accounts)
            insert(Game, GAME, games)
            insert(Action, ACTION, actions)
            insert(Claim, CLAIM, claims)
            insert(Result, Win._fields, wins)
            insert(Standing, STANDING, totals)

    def add_races(self, players: int) -> None:
        """Rated races of two, among the first few hundred people."""
        racers = [player_id for player_id in range(2, min(players + 1, 300)) if player_id % BOTS_ONE_IN]
        races, placings = players // PLAYERS_A_RACE, []
        for number in range(races):
            pair = self.dice.sample(racers, 2)
            if number % 10 == 0:
                pair[self.dice.randrange(2)] = 1
            race, at = uuid4().hex, stamp(self.now - timedelta(self.days) * (1 - number / races))
            placings += [(race, CROWDED, racer, racer, place, at) for place, racer in enumerate(pair, 1)]
        insert(Placing, ("race", "variant", "player_id", "entrant", "place", "at"), placings)
        rebuilding.all_ratings()


def populate(*, players: int, days: int, results: int) -> None:
    call_command("migrate", verbosity=0)
    if Player.objects.exists() or Deal.objects.exists():
        raise SystemExit("This database is in use. Give an empty one.")
    on_sqlite = connection.vendor == "sqlite"
    with connection.cursor() as cursor:
        for setting in SQLITE_IN_A_HURRY * on_sqlite:
            cursor.execute(setting)
        with transaction.atomic():
            history = History(players=players, days=days, results=results)
        for first in track(range(1, players + 1, PLAYERS_A_BATCH), "Filling"):
            history.add(range(first, min(players + 1, first + PLAYERS_A_BATCH)))
        with transaction.atomic():
            history.add_races(players)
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
