"""Personal bests: the fewest moves in a win without the solver's help, in any kind of game."""

from uuid import UUID

from django.db.models import F, Min, Q

from common.problems import Problem
from games.models import Claim
from players.models import Player

# A game is marked as assisted only until its first win, so a later win is known to be unaided only in an open contest.
BEFORE_ANY_HELP = Q(timed=True) | Q(received_at__lt=F("game__contest__closes_at"))


def before(player: Player, claim_id: UUID) -> dict[str, int | bool | None]:
    """For `PersonalBestSerializer`: how one of the player's wins compares with their earlier ones in its variant."""
    claim = Claim.objects.filter(pk=claim_id, game__player=player).select_related("game__deal").first()
    if claim is None:
        raise Problem("not_found", "You have no claim with this id.")
    unaided = player.games.filter(deal__variant=claim.game.deal.variant, assisted=False)
    games = unaided.exclude(contest__in=player.voids.values("daily"))
    wins = Claim.objects.filter(BEFORE_ANY_HELP, game__in=games, status=Claim.Status.VERIFIED, held="")
    earlier = wins.filter(received_at__lt=claim.received_at).aggregate(fewest=Min("moves"))["fewest"]
    is_best = (earlier is None or claim.moves < earlier) and wins.filter(pk=claim.pk).exists()
    return {"is_best": is_best, "earlier_best": earlier}
