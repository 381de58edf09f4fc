from django.urls import path

from frontend.views import play

urlpatterns = [
    path("play/<slug:variant>", play.practice, name="play"),
    path("play/<slug:variant>/daily", play.daily, name="play-daily"),
    path("games/<uuid:game_id>", play.game, name="game"),
    path("games/<uuid:game_id>/review", play.review, name="review"),
]
