"""Players' inboxes."""

from collections.abc import Iterable
from datetime import datetime, timedelta

from django.db.models import QuerySet

from players.models import Player

from . import hub
from .events import Changed, news_topic
from .models import Notice

KEPT_FOR = timedelta(days=90)


def send(player_id: int, text: str, link: str, *, about: Player | None = None) -> None:
    send_to_all([player_id], text, link, about=about)


def send_to_all(player_ids: Iterable[int], text: str, link: str, *, about: Player | None = None) -> None:
    """Give `about` if the text names a player, so that deleting their account removes the name from others' inboxes."""
    new = [Notice(player_id=each, text=text, link=link, about=about) for each in player_ids]
    for notice in Notice.objects.bulk_create(new):
        wake(notice.player_id)


def wake(player_id: int) -> None:
    """Have the player's event sockets look for news."""
    hub.publish(Changed(news_topic(player_id)))


def of_player(player_id: int) -> QuerySet[Notice]:
    return Notice.objects.filter(player=player_id).order_by("-id")


def mark_read(player_id: int, *, up_to: int) -> None:
    """`up_to` is the id of the newest notice that the player has seen, so that a later one stays unread."""
    if Notice.objects.filter(player=player_id, pk__lte=up_to, is_read=False).update(is_read=True):
        wake(player_id)


def delete_old(now: datetime) -> None:
    Notice.objects.filter(created_at__lt=now - KEPT_FOR).delete()
