import os

import django
from channels.routing import ProtocolTypeRouter, URLRouter

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "config.settings")
django.setup(set_prefix=False)

import competitions.races.consumers  # noqa: E402
import competitions.tournaments.consumers  # noqa: E402
import games.consumers  # noqa: E402
import games.event_socket  # noqa: E402
import leaderboard.consumers  # noqa: E402
from live.http import PooledHandler  # noqa: E402
from live.sockets import NoSuchSocket  # noqa: E402

sockets = [
    *games.consumers.routes,
    *games.event_socket.routes,
    *leaderboard.consumers.routes,
    *competitions.races.consumers.routes,
    *competitions.tournaments.consumers.routes,
    NoSuchSocket.at(""),
    NoSuchSocket.at("<path:anything>"),
]
application = ProtocolTypeRouter({"http": PooledHandler(), "websocket": URLRouter(sockets)})
