from django.apps import AppConfig


class FairPlayConfig(AppConfig):
    name = "leaderboard.fair_play"
    verbose_name = "Fair play"
