"""What becomes of a player's entries when a guest signs in, or an account is renamed, suspended or deleted."""

from competitions.tournaments.models import Entrant, Round, Tournament
from players.models import Player

from . import access, placing


def hand_over(*, guest: Player, account: Player) -> None:
    """Where both had entered, the entry with more points goes on. The other keeps its own, so no place changes."""
    for tournament in _lock_entered(guest):
        entries = tournament.entrants.filter(player__in=(guest, account))
        both = entries.filter(second=False)
        if both.count() == 2:
            # A round under way is placed afresh for the entry that goes on, from the better of the two games.
            for round in tournament.rounds.exclude(stage=Round.Stage.SETTLED):
                round.results.filter(entrant__in=both).delete()
            placing.add_up(both)
            kept, lesser = both.order_by("-points", "pk")
            both.filter(pk=kept.pk).update(withdrawn=kept.withdrawn and lesser.withdrawn)
            if lesser.points:
                both.filter(pk=lesser.pk).update(second=True, withdrawn=True)
            else:
                lesser.delete()
        entries.update(player=account)


def show_change(player: Player) -> None:
    for tournament_id in player.tournament_entries.filter(tournament__finished_at=None).values_list(
        "tournament", flat=True
    ):
        access.tell_viewers(tournament_id)


def remove(player: Player) -> None:
    """The player's entries and replays go. Others keep their points, and a tournament goes on without its maker."""
    _lock_entered(player)
    player.tournament_entries.all().delete()


def _lock_entered(player: Player) -> list[Tournament]:
    entered = Tournament.objects.filter(pk__in=Entrant.objects.filter(player=player).values("tournament"))
    tournaments = list(entered.order_by("pk").select_for_update())
    for tournament in tournaments:
        access.tell_viewers(tournament.pk)
    return tournaments
