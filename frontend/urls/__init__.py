from django.urls import include, path

urlpatterns = [
    path("", include("frontend.urls.play")),
]
