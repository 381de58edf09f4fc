import secrets

import pytest

from samesuit import Client
from tests.support.api import PASSWORD


@pytest.fixture
def bot(server):
    """`bot()` is a new bot's client."""
    clients = []

    def make(url=server.url, **options):
        clients.append(Client(url, **{"patience": 60} | options))
        clients[-1].sign_up(f"bot-{secrets.token_hex(4)}", PASSWORD)
        return clients[-1]

    yield make
    for client in clients:
        client.close()
