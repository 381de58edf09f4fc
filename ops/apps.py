from django.apps import AppConfig
from django.core import checks

from .checks import TAG, check_settings


class OpsConfig(AppConfig):
    name = "ops"
    # Existing databases know this app's table and migrations by this label.
    label = "config"

    def ready(self) -> None:
        checks.register(check_settings, TAG)
