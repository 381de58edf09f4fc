from importlib import import_module

from django.apps import AppConfig


class FairPlayConfig(AppConfig):
    name = "leaderboard.fair_play"
    label = "fair_play"
    verbose_name = "Fair play"

    def ready(self) -> None:
        import_module("leaderboard.fair_play.receivers")
