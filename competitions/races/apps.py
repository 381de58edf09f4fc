from importlib import import_module

from django.apps import AppConfig


class RacesConfig(AppConfig):
    name = "competitions.races"

    def ready(self) -> None:
        import_module("competitions.races.receivers")
