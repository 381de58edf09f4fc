from django.urls import path

from frontend.views.clubs import joining, organising, results

urlpatterns = [
    path("clubs", joining.index, name="clubs"),
    path("clubs/new", organising.new, name="new-club"),
    path("clubs/<uuid:club_id>", results.home, name="club"),
    path("clubs/<uuid:club_id>/join/<slug:invite>", joining.invitation, name="club-invitation"),
    path("clubs/<uuid:club_id>/leave", joining.leave, name="leave-club"),
    path("clubs/<uuid:club_id>/play/<slug:variant>", results.play, name="club-play"),
    path("clubs/<uuid:club_id>/days/<str:day>/<slug:variant>", results.one_deal, name="club-deal"),
    path("clubs/<uuid:club_id>/days/<str:day>/<slug:variant>/voids/<int:member>", organising.void, name="club-void"),
    path("clubs/<uuid:club_id>/dailies", results.dailies, name="club-dailies"),
    path("clubs/<uuid:club_id>/champions", results.champions, name="club-champions"),
    path("clubs/<uuid:club_id>/members", organising.members, name="club-members"),
    path("clubs/<uuid:club_id>/members/<int:member>", organising.decide, name="club-member"),
    path("clubs/<uuid:club_id>/invite", organising.replace_invite, name="club-invite"),
    path("clubs/<uuid:club_id>/settings", organising.settings, name="club-settings"),
    path("clubs/<uuid:club_id>/close", organising.close, name="close-club"),
]
