"""Reading a stored game as the checks need it."""

from django.db.models import Q, QuerySet

from games.models import Claim, Game
from leaderboard.fair_play.checks import pace


def steps_of(game: Game, which: Q) -> list[pace.Step]:
    actions = game.actions.filter(which).order_by("version")
    timed = ((action, (at - game.started_at).total_seconds()) for action, at in actions.values_list("action", "at"))
    return pace.steps_of(game.deal.rules, game.deal.start, timed)


def steps_to(claim: Claim) -> list[pace.Step]:
    """All that the player did before this win. A submitted line is not among it."""
    return steps_of(claim.game, Q(version__lte=claim.version) if claim.version else Q(at__lte=claim.received_at))


def wins() -> QuerySet[Claim]:
    """Every win, oldest first. One that was played is certain even before a worker has verified it."""
    certain = Claim.objects.filter(Q(status=Claim.Status.VERIFIED) | Q(version__isnull=False))
    return certain.order_by("received_at", "version", "pk")


def is_first_win(claim: Claim) -> bool:
    """`timed` alone would not do: a player can give that up by submitting any wrong line first."""
    return claim.timed or wins().filter(game=claim.game_id).first() == claim


def has_no_undo(claim: Claim) -> bool:
    return claim.version == claim.moves
