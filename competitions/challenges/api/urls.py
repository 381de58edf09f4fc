from django.urls import path

from . import views

urlpatterns = [
    path("challenges", views.Challenges.as_view()),
    path("challenges/<uuid:id>", views.OneChallenge.as_view()),
    path("challenges/<uuid:id>/join", views.Join.as_view()),
    path("challenges/<uuid:id>/end", views.End.as_view()),
    path("challenges/<uuid:id>/back", views.Back.as_view()),
    path("challenges/<uuid:id>/ghosts", views.Ghosts.as_view()),
    path("challenges/<uuid:id>/replays", views.Replays.as_view()),
    path("me/head-to-head", views.HeadToHead.as_view()),
]
