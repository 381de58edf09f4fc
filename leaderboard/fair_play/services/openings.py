"""Noting the openings that are played on a daily, and finding the game that a win repeats."""

from collections.abc import Mapping, Sequence
from itertools import pairwise

from django.db.models import Window
from django.db.models.functions import RowNumber
from django.utils import timezone

from games import history, snapshots
from games.engine import Move
from games.engine.actions import State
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
    return repeats({claim: opening}).get(claim)


def repeats(played: Mapping[Claim, Sequence[Move]]) -> dict[Claim, Opening]:
    """`repeated_by` for several wins in one contest, each with its opening. A win that repeats none is left out."""
    digests = {claim: copying.digest(opening) for claim, opening in played.items() if opening}
    if not digests:
        return {}
    same = Opening.objects.filter(contest=next(iter(digests)).game.contest_id, digest__in=digests.values())
    earliest = same.annotate(turn=Window(RowNumber(), partition_by="digest", order_by=["at", "pk"])).filter(turn=1)
    firsts = {first.digest: first for first in earliest.select_related("game")}
    # Players may repeat themselves, as they do on a second device before signing in there.
    return {
        claim: first
        for claim, digest in digests.items()
        if (first := firsts.get(digest))
        and not (first.game and first.game.player_id == claim.game.player_id)
        and first.at <= claim.received_at
    }


def has_enough_choice(claim: Claim, opening: Sequence[Move]) -> bool:
    deal, played = claim.game.deal, Opening.objects.filter(contest=claim.game.contest_id).values("digest").distinct()
    return copying.has_enough_choice(deal.rules, deal.start, opening, others=max(played.count(), 1))
