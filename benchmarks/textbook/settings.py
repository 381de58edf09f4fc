from typing import Any

from config import settings as real
from config.settings import *  # noqa: F403

INSTALLED_APPS = [*real.INSTALLED_APPS, "benchmarks.textbook"]
MIDDLEWARE = [name for name in real.MIDDLEWARE if name.startswith("django.") and "gzip" not in name]
ROOT_URLCONF = "benchmarks.textbook.api"
_database: dict[str, Any] = real.DATABASES["default"]
_database["CONN_MAX_AGE"] = 0
if not real.ON_SQLITE:
    _database["ENGINE"] = "django.db.backends.postgresql"
    _database["OPTIONS"] = {"pool": {"min_size": 4, "max_size": 16}}
if not real.REDIS_URL:
    CHANNEL_LAYERS = {"default": {"BACKEND": "channels.layers.InMemoryChannelLayer"}}
