from django.urls import path

from . import coaching, deals, exports, games

urlpatterns = [
    path("games/<uuid:id>/actions", games.Actions.as_view()),
    path("games", games.Games.as_view()),
    path("games/<uuid:id>", games.OneGame.as_view()),
    path("games/<uuid:id>/resign", games.Resign.as_view()),
    path("games/<uuid:id>/pause", games.Pause.as_view()),
    path("games/<uuid:id>/resume", games.Resume.as_view()),
    path("games/<uuid:id>/line", games.Line.as_view()),
    path("games/<uuid:id>/claims", games.Claims.as_view()),
    path("games/<uuid:id>/analysis", games.Review.as_view()),
    path("games/<uuid:id>/hint", games.Hint.as_view()),
    path("games/<uuid:id>/chances", coaching.Chances.as_view()),
    path("games/<uuid:id>/review", coaching.Review.as_view()),
    path("claims/<uuid:id>", games.OneClaim.as_view()),
    path("me/export", exports.MyGames.as_view()),
    path("variants", deals.Variants.as_view()),
    path("replays", deals.Replays.as_view()),
]
