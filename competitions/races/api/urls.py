from django.urls import path

from . import quick_match, races

urlpatterns = [
    path("races", races.Races.as_view()),
    path("races/live", races.LiveRaces.as_view()),
    path("races/export", races.FinishedRaces.as_view()),
    path("races/<uuid:id>", races.OneRace.as_view()),
    path("races/<uuid:id>/join", races.Join.as_view()),
    path("races/<uuid:id>/leave", races.Leave.as_view()),
    path("races/<uuid:id>/pacers", races.Pacers.as_view()),
    path("races/<uuid:id>/pacers/<int:seat>", races.Pacer.as_view()),
    path("races/<uuid:id>/computers", races.Computers.as_view()),
    path("races/<uuid:id>/computers/<int:seat>", races.Computer.as_view()),
    path("races/<uuid:id>/start", races.Start.as_view()),
    path("races/<uuid:id>/resign", races.Resign.as_view()),
    path("races/<uuid:id>/reactions", races.Reactions.as_view()),
    path("races/<uuid:id>/rematch", races.Rematch.as_view()),
    path("races/<uuid:id>/replays", races.Replays.as_view()),
    path("quick-match", quick_match.QuickMatch.as_view()),
    path("quick-match/pacer", quick_match.Pacer.as_view()),
    path("quick-match/computer", quick_match.Computer.as_view()),
]
