"""Ladder deals whose difficulty a test chooses, and short ways to win or lose them."""

from itertools import count

from games.engine import VARIANTS, deal
from tests.support.api import expect
from tests.support.deals import known_win, plant_stock

MIDDLING = (0.1, 0.35, 0.65, 0.9)
_numbers = count()


def _playable_seed(variant):
    """A real ladder deal can be won, so it never starts at a dead end."""
    from games.engine.actions import State
    from games.snapshots import View

    rules, seeds = VARIANTS[variant], (f"ladder-secret-{number}" for number in _numbers)
    return next(seed for seed in seeds if not View.of(rules, State.dealt(deal(rules, seed))).stuck)


def plant_measured(variant="russian", *, seed=None, line=(), shares=MIDDLING):
    """A measured deal in the supply, beside those that the ladder must leave there. With no seed it is for losing."""
    from competitions.ladder.models import Measurement

    for number in range(2):
        plant_stock(variant, seed=f"reserve-{number}", line=())
    deal = plant_stock(variant, seed=seed or _playable_seed(variant), line=line)
    Measurement.objects.create(deal=deal, win_shares=shares)
    return deal


def start(player, variant="russian", **deal):
    plant_measured(variant, **deal)
    return expect(player.post("/ladder", variant=variant), 201)


def win(player, work, number=0, **deal):
    """`number` chooses among `known_win`'s deals, each of which a test can use once."""
    seed, line = known_win("russian", number)
    game = player.play(start(player, seed=seed, line=line, **deal), line)
    work("claims")
    return result(player, game)


def lose(player, variant="russian", **deal):
    game = start(player, variant, **deal)
    expect(player.post(f"/games/{game['id']}/resign"), 200)
    return result(player, game)


def result(player, game):
    return expect(player.get(f"/games/{game['id']}/ladder"), 200)


def me(player, variant="russian"):
    return expect(player.get(f"/ladder/{variant}"), 200)["me"]


def listed(api, variant="russian", **query):
    return [row["player"] for row in expect(api.get(f"/ladder/{variant}", **query), 200)["results"]]
