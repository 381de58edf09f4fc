from django.apps import AppConfig
from django.core import checks
from django.utils.module_loading import autodiscover_modules

from .checks import TAG, check_settings


class OpsConfig(AppConfig):
    name = "ops"
    # Existing databases know this app's table and migrations by this label.
    label = "config"

    def ready(self) -> None:
        checks.register(check_settings, TAG)
        # Any app may declare a kind of competition in `kind.py`, and handle signals in `receivers.py`.
        autodiscover_modules("kind", "receivers")
