from django.urls import path

from . import clubs, results

DEAL = "clubs/<uuid:id>/days/<str:day>/<str:variant>"

urlpatterns = [
    path("clubs", clubs.Clubs.as_view()),
    path("clubs/<uuid:id>", clubs.OneClub.as_view()),
    path("clubs/<uuid:id>/join", clubs.Join.as_view()),
    path("clubs/<uuid:id>/leave", clubs.Leave.as_view()),
    path("clubs/<uuid:id>/invite", clubs.Invite.as_view()),
    path("clubs/<uuid:id>/close", clubs.Close.as_view()),
    path("clubs/<uuid:id>/members", clubs.Members.as_view()),
    path("clubs/<uuid:id>/members/<int:member>", clubs.OneMember.as_view()),
    path("clubs/<uuid:id>/standings", results.PeriodStandings.as_view()),
    path("clubs/<uuid:id>/standings/csv", results.StandingsCsv.as_view()),
    path("clubs/<uuid:id>/champions", results.Champions.as_view()),
    path("clubs/<uuid:id>/days", results.Days.as_view()),
    path(DEAL, results.OneDeal.as_view()),
    path(f"{DEAL}/replays/<int:member>", results.Replay.as_view()),
    path(f"{DEAL}/voids/<int:member>", results.Void.as_view()),
    path("clubs/<uuid:id>/leaderboards/<str:variant>/<str:day>", results.DailyBoard.as_view()),
]
