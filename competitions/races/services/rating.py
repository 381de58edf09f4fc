"""Passing a rated race's result to the ratings, with what they need to tell a real contest from an arranged one."""

from collections.abc import Mapping
from datetime import datetime

from competitions.progress import Progress
from competitions.races.models import Entrant, Race
from games.engine.actions import State, advance
from games.models import Action
from leaderboard.services import ratings

# A player has really played once both are reached at once. Moving one card to and fro reaches only the first.
FEWEST_MOVES, LEAST_PROGRESS = 20, 0.1


def rate(race: Race, places: Mapping[Entrant, int], at: datetime) -> None:
    for entrant in places:
        # It is stored because deleting an account deletes its game, and that must not change the opponent's rating.
        if not entrant.really_played and _has_really_played(race, entrant):
            entrant.really_played = True
            entrant.save(update_fields=["really_played"])
    ratings.record(
        race_id=race.pk,
        variant=race.variant,
        places={entrant.player_id: place for entrant, place in places.items() if entrant.player_id},
        at=at,
        hardly_played=not all(entrant.really_played for entrant in places),
        absent=[entrant.player_id for entrant in places if entrant.player_id and _never_came(race, entrant)],
    )


def _has_really_played(race: Race, entrant: Entrant) -> bool:
    """Any position that it reached will do, so that a loser cannot spoil the winner's gain by restarting."""
    if entrant.won_at:
        return True
    assert race.deal
    states = [State.dealt(race.deal.start)]
    for action in _actions(race, entrant):
        states.append(state := advance(race.rules, states[-1], action, states.__getitem__))
        reached = Progress.of(state.position, state.moves)
        if reached.moves >= FEWEST_MOVES and reached.share(race.rules) >= LEAST_PROGRESS:
            return True
    return False


def _never_came(race: Race, entrant: Entrant) -> bool:
    return entrant.unaware and not entrant.stopped and not _actions(race, entrant)


def _actions(race: Race, entrant: Entrant) -> list[str]:
    in_time = Action.objects.filter(game__entrant=entrant, at__lte=entrant.resigned_at or race.ends_at)
    return list(in_time.order_by("version").values_list("action", flat=True))
