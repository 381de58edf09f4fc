from typing import Any

from django.dispatch import receiver

from players.models import Player
from players.signals import access_changed, player_merged

from . import hub, notices
from .events import AccessChanged, player_topic
from .models import Notice


@receiver(access_changed)
def tell_sockets(player_id: int, **kwargs: Any) -> None:
    hub.publish(AccessChanged(player_topic(player_id)))


@receiver(player_merged)
def hand_over_notices(guest: Player, account: Player, **kwargs: Any) -> None:
    notices.of_player(guest.pk).update(player=account)
    Notice.objects.filter(about=guest).update(about=account)
    notices.wake(account.pk)
