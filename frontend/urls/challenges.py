from django.urls import path

from frontend.views import challenges

urlpatterns = [
    path("challenges", challenges.index, name="challenges"),
    path("challenges/<uuid:challenge_id>", challenges.one, name="challenge"),
]
