"""Personal bests: the fewest moves in a win without the solver's help, in any kind of game."""

from uuid import UUID

from django.db.models import Exists, Min, OuterRef, QuerySet

from common.problems import Problem
from games.models import Claim
from leaderboard.models import Void
from players.models import Player


def by_variant(player: Player) -> dict[str, int]:
    return dict(_own_wins(player).values_list("game__deal__variant").annotate(Min("moves")))


def before(player: Player, claim_id: UUID) -> dict[str, int | bool | None]:
    """For `PersonalBestSerializer`: how one of the player's wins compares with their earlier ones in its variant."""
    claim = Claim.objects.filter(pk=claim_id, game__player=player).select_related("game__deal").first()
    if claim is None:
        raise Problem("not_found", "You have no claim with this id.")
    wins = _own_wins(player).filter(game__deal__variant=claim.game.deal.variant)
    earlier = wins.filter(received_at__lt=claim.received_at).aggregate(fewest=Min("moves"))["fewest"]
    is_best = (earlier is None or claim.moves < earlier) and wins.filter(pk=claim.pk).exists()
    return {"is_best": is_best, "earlier_best": earlier}


def _own_wins(player: Player) -> QuerySet[Claim]:
    voided = Void.objects.filter(player=player, daily=OuterRef("game__contest"))
    wins = Claim.objects.filter(game__player=player, game__assisted=False, status=Claim.Status.VERIFIED, held="")
    return wins.filter(~Exists(voided))
