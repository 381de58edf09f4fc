from django.urls import path

from . import views

urlpatterns = [
    path("tournaments", views.Tournaments.as_view()),
    path("tournaments/<uuid:id>", views.OneTournament.as_view()),
    path("tournaments/<uuid:id>/join", views.Join.as_view()),
    path("tournaments/<uuid:id>/leave", views.Leave.as_view()),
    path("tournaments/<uuid:id>/standings", views.Standings.as_view()),
    path("tournaments/<uuid:id>/rounds/<int:round>", views.RoundResults.as_view()),
    path("tournaments/<uuid:id>/rounds/<int:round>/replays/<int:entrant>", views.RoundReplay.as_view()),
]
