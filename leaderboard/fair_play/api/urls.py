from django.urls import path

from . import views

urlpatterns = [path("leaderboards/<str:variant>/<str:day>/reports", views.Reports.as_view())]
