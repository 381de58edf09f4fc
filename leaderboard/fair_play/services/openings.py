"""Noting the openings that are played on a daily, and finding the game that a win repeats."""

from collections.abc import Sequence
from itertools import pairwise

from django.utils import timezone

from games import history, snapshots
from games.engine import Move
from games.history import State
from games.models import Claim
from games.snapshots import Snapshot
from leaderboard.fair_play.checks import copying
from leaderboard.fair_play.models import Opening

MOST_A_GAME = 20
"""More would let one player fill the table, and make every repeat on the daily look like chance."""


def note(game: Snapshot, states: Sequence[State]) -> None:
    """`states` are those before and after each action of a batch. About once a game, one turns the last card."""
    hiding = [(state.version, copying.hides_cards(game.variant, state.position)) for state in states]
    turns = [version for (_, before), (version, after) in pairwise(hiding) if before and not after]
    # A batch could turn it hundreds of times, by undoing, and each costs a read of the whole game.
    if not (turns and game.contest and game.in_open_contest(now := timezone.now())):
        return
    if Opening.objects.filter(game=game.id).count() < MOST_A_GAME:
        digest = copying.digest(snapshots.line(game.id, version=turns[-1]))
        opening = Opening(game_id=game.id, contest_id=game.contest.pk, digest=digest, at=now)
        Opening.objects.bulk_create([opening], ignore_conflicts=True)


def of_win(claim: Claim) -> Sequence[Move]:
    deal = claim.game.deal
    return copying.opening_of(deal.rules, deal.start, history.read_line(claim.line))


def repeated_by(claim: Claim, opening: Sequence[Move]) -> Opening | None:
    """The first time that somebody else played this win's opening, if that was before its own player did."""
    if not opening:
        return None
    same = Opening.objects.filter(contest=claim.game.contest_id, digest=copying.digest(opening)).order_by("at", "pk")
    first = same.select_related("game").first()
    if first is None or first.at > claim.received_at:
        return None
    # Players may repeat themselves, as they do on a second device before signing in there.
    return None if first.game and first.game.player_id == claim.game.player_id else first


def has_enough_choice(claim: Claim, opening: Sequence[Move]) -> bool:
    deal, played = claim.game.deal, Opening.objects.filter(contest=claim.game.contest_id).values("digest").distinct()
    return copying.has_enough_choice(deal.rules, deal.start, opening, others=max(played.count(), 1))
