"""Giving a guest's games to the account that the guest signs in to.

Where both had entered one contest, the game that is won or further along goes on and replaces the other. The account's
verified wins stay exactly as they are. Its later wins, and all the guest's, answer for what the other game had seen.
"""

from collections import Counter
from collections.abc import Sequence

from django.db import transaction
from django.db.models import Exists, OuterRef, Q

from games import snapshots
from games.models import Action, Claim, Game
from live import hub
from live.events import Changed
from players.models import Player

VERIFIED = Claim.Status.VERIFIED


def hand_over(*, guest: Player, account: Player) -> None:
    """Both players' rows must be locked."""
    guests = {game.contest_id: game for game in guest.games.filter(contest__isnull=False, replaced_by=None)}
    pairs = [(own, guests[own.contest_id]) for own in account.games.filter(contest__in=guests, replaced_by=None)]
    for own, other in pairs:
        kept, replaced = sorted((own, other), key=_how_far, reverse=True)
        Game.objects.filter(pk=replaced.pk).update(replaced_by=kept.pk)
        hub.publish(Changed(snapshots.topic(own.pk)))
    guest.games.update(player=account)
    for _, other in pairs:
        for claim in Claim.objects.filter(game=other, status=VERIFIED).select_related("game"):
            count_other_games([claim])
            claim.save(update_fields=["head_start", "timed", "is_clean"])


def keep(game: Game) -> None:
    """Make this the game that goes on, where a competition has its own idea of which is further along."""
    others = Game.objects.filter(player=game.player_id, contest=game.contest_id).exclude(pk=game.pk)
    with transaction.atomic():
        others.update(replaced_by=game.pk)
        Game.objects.filter(pk=game.pk).update(replaced_by=None)


def count_other_games(claims: Sequence[Claim]) -> None:
    """Make each win answer for what its player's other games had seen by then. This does not save them.

    The wins are all in one contest, or all in none.
    """
    games = [claim.game for claim in claims]
    if not (games and games[0].contest_id):
        return
    theirs = Game.objects.filter(contest=games[0].contest_id, player__in=[game.player_id for game in games])
    games_each = Counter(theirs.values_list("player", flat=True))
    for claim in claims:
        if games_each[claim.game.player_id] > 1:
            _answer_for_other_games(claim)


def _answer_for_other_games(claim: Claim) -> None:
    game, when = claim.game, claim.received_at
    others = Game.objects.filter(player=game.player_id, contest=game.contest_id).exclude(pk=game.pk)
    # A timed win that already stands counts whenever it came, since a player has only one.
    claimed = Claim.objects.filter(Q(received_at__lte=when) | Q(timed=True), game=OuterRef("pk"))
    moved = Action.objects.filter(game=OuterRef("pk"), at__lte=when)
    for started_at, has_claimed, has_moved in others.values_list("started_at", Exists(claimed), Exists(moved)):
        claim.head_start = max(claim.head_start, game.started_at - started_at)
        claim.timed &= not has_claimed
        claim.is_clean &= claim.timed and not has_moved


def _how_far(game: Game) -> tuple[bool, bool, int, int]:
    latest = snapshots.load(game.pk, player_id=game.player_id, now=game.started_at)
    position = latest.state.position
    won = game.claims.filter(Q(status=VERIFIED) | Q(version__isnull=False)).exists()
    return won, not game.resigned_at, sum(position.foundations) - sum(position.hidden), latest.state.moves
