"""Wins of a chosen length and time, made through the real services."""

from concurrent.futures import ThreadPoolExecutor
from copy import copy
from dataclasses import replace
from datetime import timedelta
from functools import cache
from threading import Barrier

from django.db import connection
from django.utils import timezone

from dailies.models import midnight
from games import snapshots
from games.engine import VARIANTS, deal, legal_moves, parse_move, play, replay
from games.models import Claim
from games.services import claims, playing, starting
from leaderboard.models import Placing, Rating, Result, Standing
from players import services, tokens
from players.models import Player
from tests.support.api import Api, expect

BOARD = "/leaderboards/scorpion/today"


def account(name, **fields):
    """With no password, which would take longer to hash than a test takes to run."""
    return Player.objects.create(username=name, **fields)


def client(api, player):
    return Api(api.http, tokens.issue(player), player.username)


def change(player, **fields):
    for field, value in fields.items():
        setattr(player, field, value)
    services.save_changes(player)


@cache
def _round_trip(variant, seed, line):
    rules = VARIANTS[variant]
    for index, position in enumerate(replay(rules, deal(rules, seed), map(parse_move, line.split())).positions):
        for there in legal_moves(rules, position):
            away = play(rules, position, there)
            for back in legal_moves(rules, away):
                if play(rules, away, back) == position:
                    return index, [str(there), str(back)]
    raise AssertionError("no move of this deal can be taken back")


def line_of(daily, over=0):
    """A winning line that is an even number of moves over par."""
    line = daily.deal.line.split()
    if not over:
        return line
    index, detour = _round_trip(daily.variant, daily.deal.seed, daily.deal.line)
    return line[:index] + detour * (over // 2) + line[index:]


def open_game(player, daily, *, ago=0):
    """The player's game of this daily, which begins now or, if the daily has closed, as it opened."""
    now = timezone.now() - timedelta(seconds=ago) if timezone.now() < daily.closes_at else midnight(daily.date)
    return starting.start(player=player, variant=daily.variant, daily=daily.date.isoformat(), now=now)[0]


def file_win(player, daily, *, over=0, seconds=60, how="submitted"):
    """A pending claim, `seconds` into the game. `how` may also be "clean", or "undoing": played with an undo."""
    started = open_game(player, daily)
    now, line = started.started_at + timedelta(seconds=seconds), line_of(daily, over)
    game = snapshots.load(started.pk, player_id=player.pk, now=now)
    if how == "submitted":
        return claims.submit(game, line=line, now=now)
    actions = ["restart"] * bool(game.state.version) + [line[0], "undo"] * (how == "undoing") + line
    # In a closed contest, a game takes the whole line in one batch. As no daily, it is not checked for copying.
    closed = copy(game.contest)
    closed.kind, closed.closes_at = "other", now
    game = playing.act(replace(game, contest=closed), version=game.state.version, actions=actions, now=now)
    return Claim.objects.get(pk=game.claim[0])


def verify(claim):
    claims.verify(claim.pk)
    return Claim.objects.get(pk=claim.pk)


def win(player, daily, **how):
    return verify(file_win(player, daily, **how))


def marked_seed(deal):
    """Give a deal, once played, a seed too long to turn up by chance."""
    deal.seed = f"secret-seed-{deal.pk}"
    deal.save()
    return deal.seed


def listed(api, path=BOARD, *fields, **query):
    rows = expect(api.get(path, **query), 200)["results"]
    return [tuple(row[field] for field in fields or ("rank", "player")) for row in rows]


def derived():
    """Everything that a rebuild makes."""
    return {
        "results": sorted(row[1:] for row in Result.objects.values_list()),
        "standings": sorted(Standing.objects.values_list("player", "scope", "period", "pool", *Standing.SUMS)),
        "placings": list(Placing.objects.order_by("pk").values_list()),
        "ratings": sorted(row[1:] for row in Rating.objects.values_list()),
    }


def together(*calls):
    """Run each call on a thread and a connection of its own, all released at once."""
    barrier = Barrier(len(calls))

    def run(call):
        try:
            connection.ensure_connection()
            barrier.wait()
            return call()
        finally:
            connection.close()

    with ThreadPoolExecutor(len(calls)) as threads:
        return list(threads.map(run, calls))
