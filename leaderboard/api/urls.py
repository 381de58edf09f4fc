from django.urls import path

from . import views

urlpatterns = [
    path("leaderboards/<str:variant>/<str:day>", views.Board.as_view()),
    path("leaderboards/<str:variant>/<str:day>/me", views.MyPlace.as_view()),
    path("leaderboards/<str:variant>/<str:day>/histogram", views.Histogram.as_view()),
    path("leaderboards/<str:variant>/<str:day>/csv", views.BoardCsv.as_view()),
    path("dailies/export", views.ClosedDailies.as_view()),
    path("dailies/<str:variant>/<str:day>/replays", views.Replays.as_view()),
    path("dailies/<str:variant>/<str:day>/replays/<str:name>", views.Replay.as_view()),
    path("dailies/<str:variant>/<str:day>/export", views.ClosedDaily.as_view()),
    path("standings/<str:scope>/<str:period>", views.Standings.as_view()),
    path("ratings/<str:variant>", views.TopRatings.as_view()),
    path("players/<str:name>", views.Profile.as_view()),
    path("players/<str:name>/ratings/<str:variant>", views.RatingHistory.as_view()),
    path("me/profile", views.MyProfile.as_view()),
    path("me/today", views.MyDay.as_view()),
    path("claims/<uuid:id>/best", views.PersonalBest.as_view()),
]
