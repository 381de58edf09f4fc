from importlib import import_module

from django.apps import AppConfig


class RacesConfig(AppConfig):
    name = "competitions.races"

    def ready(self) -> None:
        from rest_framework.fields import UUIDField

        from games import kinds

        from .models import KIND

        kinds.register(kinds.Kind(KIND, UUIDField, announces_games=True))
        import_module("competitions.races.receivers")
