"""Starting games."""

import secrets
from datetime import datetime

from common import limits
from common.problems import Problem
from games.engine import SEED
from games.kinds import KINDS
from games.models import Claim, Deal, Game
from games.solver.answers import Level
from players.models import Player

from . import contests, pars, storage, supply

POOL_DEALS_CONSIDERED = 50


def start(
    *,
    player: Player,
    variant: str,
    seed: str | None = None,
    difficulty: str | None = None,
    address: str = "",
    now: datetime,
    **keys: str,
) -> tuple[Game, bool]:
    """A game and whether it is new. `keys` may name one contest by its kind, and a closed one gives a practice game."""
    limits.spend("games", player.pk)
    storage.spend(player.pk, address, actions=storage.ACTIONS_THE_SIZE_OF_A_GAME)
    if keys:
        [(kind, key)] = keys.items()
        find = KINDS[kind].find
        assert find
        contest = find(player, variant, key, now)
        if not contest.is_closed(now):
            return contests.enter(contest, player, now)
        deal = contest.deal
    elif seed is not None:
        if not SEED.fullmatch(seed):
            raise Problem("malformed", "A seed is 1 to 64 letters, digits, _ or -.")
        deal = Deal.objects.get_or_create(variant=variant, seed=seed)[0]
    else:
        deal = _winnable_deal(player, variant, difficulty or _level_for_a_newcomer(player, variant))
    game = Game.objects.create(player=player, deal=deal, started_at=now)
    if deal.use == Deal.Use.POOL:
        pars.want(game)
    return game, True


def _level_for_a_newcomer(player: Player, variant: str) -> Level | None:
    """For a person who has yet to win this variant, the easiest level that has a deal which is new to them."""
    if player.is_bot or Claim.objects.filter(game__player=player, game__deal__variant=variant).exists():
        return None
    uses = [Deal.Use.POOL, Deal.Use.SUPPLY] if supply.has_spare(variant) else [Deal.Use.POOL]
    ready = Deal.objects.filter(variant=variant, use__in=uses).exclude(games__player=player)
    return next((level for level in Level if ready.filter(difficulty=level).exists()), None)


def _winnable_deal(player: Player, variant: str, difficulty: str | None) -> Deal:
    """One that is new to the player if possible: from the shared pool, or else moved there from the supply."""
    pool = Deal.objects.filter(variant=variant, use=Deal.Use.POOL)
    newest = [
        deal
        for level in ([difficulty] if difficulty else list(Level))
        for deal in pool.filter(difficulty=level).order_by("-id")[:POOL_DEALS_CONSIDERED]
    ]
    played = set(player.games.filter(deal__in=newest).values_list("deal_id", flat=True))
    if fresh := [deal for deal in newest if deal.pk not in played]:
        return secrets.choice(fresh)
    # A contest needs a deal that nobody has seen, so practice repeats a deal rather than take one of the last few.
    spare = not newest or supply.has_spare(variant)
    if spare and (deal := supply.take(variant, use=Deal.Use.POOL, difficulty=difficulty)):
        return deal
    if newest:
        return secrets.choice(newest)
    raise supply.still_dealing()
