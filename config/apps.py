from django.apps import AppConfig
from django.core import checks

from .checks import TAG, settings_fit


class SamesuitConfig(AppConfig):
    name = "config"

    def ready(self) -> None:
        checks.register(settings_fit, TAG)
