from django.urls import path

from . import views

urlpatterns = [path("dailies/<str:variant>/<str:day>", views.OneDaily.as_view())]
