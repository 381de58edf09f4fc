from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from live import notices
from players.models import Player

from .account import for_player

MOST_SHOWN = 100


@for_player(guests=True)
def inbox(request: HttpRequest, player: Player) -> HttpResponse:
    return render(request, "frontend/inbox.html", {"notices": list(notices.of_player(player.pk)[:MOST_SHOWN])})
