from django.urls import path

from frontend.views import tournaments

urlpatterns = [
    path("tournaments", tournaments.index, name="tournaments"),
    path("tournaments/new", tournaments.new, name="new-tournament"),
    path("tournaments/<uuid:tournament_id>", tournaments.one, name="tournament"),
    path("tournaments/<uuid:tournament_id>/projector", tournaments.projector, name="tournament-projector"),
    path("tournaments/<uuid:tournament_id>/rounds/<int:round>", tournaments.one_round, name="tournament-round"),
    path("tournaments/<uuid:tournament_id>/calendar.ics", tournaments.calendar, name="tournament-calendar"),
    path("clubs/<uuid:club_id>/tournaments", tournaments.of_club, name="club-tournaments"),
]
