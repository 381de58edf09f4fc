from importlib import import_module

from django.apps import AppConfig


class ClubsConfig(AppConfig):
    name = "competitions.clubs"

    def ready(self) -> None:
        from rest_framework.fields import UUIDField

        from games import kinds

        from .models import KIND
        from .services.dealing import find

        key_help = "Send the id of one of your clubs, for its deal of today."
        kinds.register(kinds.Kind(KIND, UUIDField, find=find, key_help=key_help, runs_by_the_clock=True))
        import_module("competitions.clubs.receivers")
