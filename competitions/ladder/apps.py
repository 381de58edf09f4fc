from importlib import import_module

from django.apps import AppConfig


class LadderConfig(AppConfig):
    name = "competitions.ladder"

    def ready(self) -> None:
        from rest_framework.fields import CharField

        from games import kinds

        from .models import KIND

        kinds.register(kinds.Kind(KIND, CharField))
        import_module("competitions.ladder.receivers")
