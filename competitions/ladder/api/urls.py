from django.urls import path

from . import views

urlpatterns = [
    path("ladder", views.Start.as_view()),
    path("ladder/<str:variant>", views.Board.as_view()),
    path("ladder/<str:variant>/games", views.Games.as_view()),
    path("games/<uuid:id>/ladder", views.OneGame.as_view()),
]
