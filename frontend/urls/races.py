from django.urls import path

from frontend.views import races

urlpatterns = [
    path("races", races.index, name="races"),
    path("races/<uuid:race_id>", races.one, name="race"),
]
