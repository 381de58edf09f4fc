from django.urls import path

from . import views

urlpatterns = [
    path("dailies", views.Dailies.as_view()),
    path("dailies/<str:variant>/<str:day>", views.OneDaily.as_view()),
]
