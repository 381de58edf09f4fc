from typing import Any

from django.dispatch import receiver

from players.signals import access_changed

from . import hub
from .events import AccessChanged, player_topic


@receiver(access_changed)
def tell_sockets(player_id: int, **kwargs: Any) -> None:
    hub.publish(AccessChanged(player_topic(player_id)))
