from django.urls import path

from frontend.views import ladder

urlpatterns = [
    path("ladder", ladder.of_variant, name="ladder"),
    path("ladder/<str:variant>", ladder.of_variant, name="ladder"),
]
