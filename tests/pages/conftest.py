from types import SimpleNamespace

import pytest
from django.test import Client

from players import services
from tests.support.api import PASSWORD
from tests.support.deals import plant_daily
from tests.support.results import plant_players, plant_race, plant_wins


@pytest.fixture(autouse=True)
def _database(db):
    """Every page test may use the database."""


@pytest.fixture
def browser_of():
    """`browser_of(player)` is a client that holds that player's cookie."""

    def signed_in(player):
        client = Client()
        client.force_login(player)
        return client

    return signed_in


@pytest.fixture
def ada():
    return services.sign_up(username="Ada", password=PASSWORD, caller=None, address="")


@pytest.fixture
def world():
    """Russian dailies for today and yesterday, each won by thirty people and, behind them all, by `me`."""
    me, *rivals = plant_players("Marguerite", *(f"rival{number}" for number in range(30)))
    today, yesterday = plant_daily("russian", 0), plant_daily("russian", 1, days_ago=1)
    for daily in (today, yesterday):
        plant_wins(daily, {player: daily.deal.par + over for over, player in enumerate([*rivals, me])})
    plant_race("russian", me, rivals[0])
    return SimpleNamespace(me=me, rivals=rivals, today=today, yesterday=yesterday)
