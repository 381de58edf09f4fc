import os

import django
from channels.routing import ProtocolTypeRouter, URLRouter

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "config.settings")
django.setup(set_prefix=False)

import games.consumers  # noqa: E402
import leaderboard.consumers  # noqa: E402
import races.consumers  # noqa: E402
from players.sockets import NoSuchSocket  # noqa: E402

from .http import PooledHandler  # noqa: E402

sockets = [
    *games.consumers.routes,
    *leaderboard.consumers.routes,
    *races.consumers.routes,
    NoSuchSocket.at(""),
    NoSuchSocket.at("<path:anything>"),
]
application = ProtocolTypeRouter({"http": PooledHandler(), "websocket": URLRouter(sockets)})
