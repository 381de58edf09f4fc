"""The scoring that challenges, clubs and tournaments share."""

from datetime import timedelta

import pytest
import time_machine
from django.utils import timezone

from competitions.scoring import outcomes
from games.models import Game
from tests.support.deals import known_win, plant_daily

LINE = known_win()[1]


@pytest.mark.parametrize(
    ("scoring", "expected"),
    [
        ("time", [(1, "undoes"), (2, "slow"), (3, "late"), (3, "resigns"), (5, "idle")]),
        ("first_try", [(1, "slow"), (2, "undoes"), (3, "late"), (3, "resigns"), (5, "idle")]),
    ],
)
def test_winners_are_placed_by_the_scoring_and_the_rest_by_how_far_they_came_in_time(api, work, scoring, expected):
    with time_machine.travel("2027-03-01 12:00Z", tick=False) as clock:
        plant_daily()
        players = {name: api.account(name, is_bot=True) for _, name in expected}
        games = {name: player.start() for name, player in players.items()}
        players["undoes"].play(games["undoes"], [LINE[0], "undo", *LINE])
        late = players["late"].play(games["late"], LINE[:20])
        players["resigns"].play(games["resigns"], LINE[:20])
        players["resigns"].post(f"/games/{games['resigns']['id']}/resign")
        clock.shift(100)
        players["slow"].play(games["slow"], LINE)
        clock.shift(timedelta(days=1))
        players["late"].play(late, LINE[20:])
        work("claims")
        found = outcomes(Game.objects.all(), scoring, timezone.now())
    assert sorted((outcome.place, outcome.game.player.name) for outcome in found) == expected
    assert {outcome.game.player.name for outcome in found if outcome.finished} == {"slow", "undoes", "resigns"}
