from django.urls import path

from . import views

urlpatterns = [
    path("players", views.Players.as_view()),
    path("me", views.Me.as_view()),
    path("me/settings", views.MySettings.as_view()),
    path("guests", views.Guests.as_view()),
    path("guests/session", views.GuestSession.as_view()),
    path("tokens", views.Tokens.as_view()),
    path("tokens/<str:key>", views.Token.as_view()),
]
