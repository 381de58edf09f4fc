"""Starting games."""

import secrets
from datetime import datetime

from common import limits
from common.problems import Problem
from games.engine import SEED
from games.models import Deal, Game
from games.solver.answers import Level
from players.models import Player

from . import dailies, pars, stock

POOL_DEALS_CONSIDERED = 50


def start(
    *,
    player: Player,
    variant: str,
    daily: str | None = None,
    seed: str | None = None,
    difficulty: str | None = None,
    now: datetime,
) -> tuple[Game, bool]:
    """A game and whether it is new. A player has one game of today's daily; a closed daily gives a practice game."""
    if sum(choice is not None for choice in (daily, seed, difficulty)) > 1:
        raise Problem("malformed", "Send only one of `daily`, `seed` and `difficulty`.")
    limits.spend("games", player.pk)
    if daily is not None:
        chosen = dailies.get(variant, daily, now)
        deal = chosen.deal
        if now < chosen.closes_at:
            fields = {"deal": deal, "mode": Game.Mode.DAILY, "started_at": now, "closes_at": chosen.closes_at}
            return Game.objects.get_or_create(player=player, daily=chosen, second=False, defaults=fields)
    elif seed is not None:
        if not SEED.fullmatch(seed):
            raise Problem("malformed", "A seed is 1 to 64 letters, digits, _ or -.")
        deal = Deal.objects.get_or_create(variant=variant, seed=seed)[0]
    else:
        deal = _winnable_deal(player, variant, difficulty)
        pars.want(deal, player_id=player.pk)
    return Game.objects.create(player=player, deal=deal, started_at=now), True


def _winnable_deal(player: Player, variant: str, difficulty: str | None) -> Deal:
    """One that is new to the player if possible: from the shared pool, or else from the stock into the pool."""
    pool = Deal.objects.filter(variant=variant, use=Deal.Use.POOL)
    newest = [
        deal
        for level in ([difficulty] if difficulty else list(Level))
        for deal in pool.filter(difficulty=level).order_by("-id")[:POOL_DEALS_CONSIDERED]
    ]
    played = set(player.games.filter(deal__in=newest).values_list("deal_id", flat=True))
    if fresh := [deal for deal in newest if deal.pk not in played]:
        return secrets.choice(fresh)
    # Races can use no deal twice, so the last few are left to them while practice has something to repeat.
    spare = not newest or stock.shelf(variant).count() > stock.KEPT_FOR_RACES
    if spare and (deal := stock.take(variant, use=Deal.Use.POOL, difficulty=difficulty)):
        return deal
    if newest:
        return secrets.choice(newest)
    raise stock.still_dealing()
