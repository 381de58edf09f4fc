import random
from datetime import timedelta
from io import StringIO
from uuid import uuid4

import pytest
from django.core.management import call_command
from django.utils import timezone

from leaderboard.models import Placing, Rating, Result, Standing, Void
from leaderboard.services import ratings, results
from players import services
from tests.leaderboard.support import account, change, derived, file_win, verify, win
from tests.support.deals import plant_daily

VARIANTS = ("scorpion", "russian", "yukon", "freecell")


def rebuild():
    call_command("rebuild", stdout=(output := StringIO()))
    return output.getvalue()


def live_through(dice, clock):
    """Three days, over a week's and a month's end, in which everything happens that can change a result."""
    players, pending = [account(name) for name in ("a", "b", "c", "d", "e", None, None)], []
    for day in range(3):
        dailies = [plant_daily(variant, day) for variant in VARIANTS]
        for turn in range(45):
            clock.shift(timedelta(seconds=1))
            player, daily, roll = dice.choice(players), dice.choice(dailies), dice.random()
            accounts = [other for other in players if not other.is_guest]
            if roll < 0.62:
                how = dice.choice(["submitted", "clean", "undoing"])
                pending.append(
                    file_win(player, daily, over=dice.randrange(0, 8, 2), seconds=dice.randrange(9), how=how)
                )
            elif player.is_guest:
                players.append(account(None))
                if roll < 0.85:
                    players.remove(player)
                    services.merge(guest=player, account=dice.choice(accounts))
                else:
                    change(player, username=f"named{day}.{turn}")
            elif roll < 0.78:
                places = {racer.pk: dice.randint(1, 3) for racer in dice.sample(accounts, 3)}
                ratings.record(race_id=uuid4(), variant="russian", places=places, at=timezone.now())
            elif roll < 0.82 and (placing := player.placings.order_by("pk").first()):
                ratings.set_voided(placing, voided=not placing.voided)
            elif roll < 0.87 and (result := player.results.order_by("date", "variant").first()):
                results.void(player_id=player.pk, daily=result.daily)
            elif roll < 0.89 and (ruling := Void.objects.order_by("pk").first()):
                results.restore(ruling)
            elif roll < 0.98:
                change(player, is_bot=dice.random() < 0.3, is_active=dice.random() < 0.7)
            elif len(accounts) > 3:
                players.remove(player)
                pending = [claim for claim in pending if not player.games.filter(pk=claim.game_id).exists()]
                services.delete_player(player)
            while len(pending) > 3:
                verify(pending.pop(dice.randrange(len(pending))))
        clock.shift(timedelta(days=1))


@pytest.mark.parametrize(("seed", "games_a_step"), [(0, 100), (1, 100), (2, 100), (3, 2), (4, 2)])
def test_a_rebuild_from_nothing_gives_what_was_kept_live(clock, work, monkeypatch, seed, games_a_step):
    """With small steps, accounts are still being recounted or deleted while the rest happens."""
    monkeypatch.setattr("leaderboard.services.accounts.GAMES_A_STEP", games_a_step)
    monkeypatch.setattr("games.receivers.GAMES_A_PART", games_a_step)
    live_through(random.Random(seed), clock)
    work("upkeep")
    live = derived()
    assert all(live.values())

    for model in (Result, Standing, Rating):
        model.objects.all().delete()
    Placing.objects.update(mu=0, sigma=0, races=0, change=None)
    rebuild()
    assert derived() == live


def test_a_rebuild_corrects_damage_and_says_how_much(daily):
    win(account("Ada"), daily, how="clean")
    sound = derived()
    assert ": 0 rows corrected.\nStandings: 0 rows corrected" in rebuild()

    Result.objects.update(moves=7)
    Standing.objects.filter(period="all").update(points=1)
    Rating.objects.create(player=account("Bob"), variant="russian", pool=0, rating=3000, races=99)
    assert ": 1 rows corrected.\nStandings: 2 rows corrected" in rebuild()
    assert derived() == sound
