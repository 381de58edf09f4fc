from django.urls import include, path

urlpatterns = [
    path("", include("frontend.urls.pages")),
    path("", include("frontend.urls.play")),
    path("", include("frontend.urls.races")),
    path("", include("frontend.urls.challenges")),
    path("", include("frontend.urls.clubs")),
    path("", include("frontend.urls.tournaments")),
    path("", include("frontend.urls.ladder")),
    path("", include("frontend.urls.fair_play")),
]
