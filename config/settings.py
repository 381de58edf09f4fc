"""Settings come from the environment; docs/running.md lists them. With none set, everything runs in one process."""

import os
from hashlib import sha256
from importlib.metadata import version
from typing import Any
from urllib.parse import urlsplit

from platformdirs import user_data_dir

from games.engine import VARIANTS

from . import celery
from . import environment as env
from .files import data_folder, private_file, secret_key, static_fingerprint

DATA_DIR = data_folder(env.text("SAMESUIT_DATA_DIR", user_data_dir("samesuit", appauthor=False)))
SECRET_KEY_FILE = DATA_DIR / "secret-key"
SECRET_KEY = env.text("SECRET_KEY") or secret_key(SECRET_KEY_FILE)
DEBUG = False
ENVIRONMENT_NAMES = env.NAMES

# The address that players use, and the proxies in front of it.
SITE_URL = env.text("SAMESUIT_URL").rstrip("/")
TRUSTED_PROXIES = env.words("SAMESUIT_TRUSTED_PROXIES")
ALLOWED_HOSTS = ["localhost", "127.0.0.1", "[::1]", *env.words("SAMESUIT_ALLOWED_HOSTS")]
if SITE_URL:
    ALLOWED_HOSTS.append(urlsplit(SITE_URL).hostname or "")
    CSRF_TRUSTED_ORIGINS = [SITE_URL]
if SITE_URL.startswith("https://"):
    SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = SECURE_SSL_REDIRECT = True
    SECURE_HSTS_SECONDS = 365 * 86400
    SECURE_REDIRECT_EXEMPT = [r"^(healthz|readyz|metrics)$"]
    # HSTS for subdomains and the preload list bind a whole domain, which is for its owner to decide.
    SILENCED_SYSTEM_CHECKS = ["security.W005", "security.W021"]

METRICS_TOKEN = env.text("SAMESUIT_METRICS_TOKEN")
INVITE_ONLY = env.choice("SAMESUIT_INVITE_ONLY", "false", ("TRUE", "FALSE")) == "TRUE"

DAILY_VARIANTS = env.words("SAMESUIT_DAILY_VARIANTS", tuple(VARIANTS))
DAYS_AHEAD = env.number("SAMESUIT_DAYS_AHEAD", 7)
DAYS_BEHIND = env.number("SAMESUIT_DAYS_BEHIND", 30)
# In seconds: from starting a race to its cards, and from entering quick match to the offer of a pacer.
RACE_COUNTDOWN = env.number("SAMESUIT_RACE_COUNTDOWN", 5.0)
PACER_WAIT = env.number("SAMESUIT_PACER_WAIT", 10.0)

# "count/seconds", each set by SAMESUIT_RATE_<NAME>.
RATES = {
    name: env.text(f"SAMESUIT_RATE_{name.upper()}", default)
    for name, default in {
        "actions": "600/10",
        "games": "300/10",
        "claims": "300/10",
        "replays": "300/10",
        "exports": "60/600",
        "challenges": "30/600",
        "races": "120/600",
        "clubs": "120/600",
        "tournaments": "120/600",
        "ladder": "300/600",
        "reports": "10/86400",
        "reports_by_address": "100/86400",
        "sockets": "300/10",
        "settings": "120/60",
        "guests": "600/3600",
        "sign_ups": "120/3600",
        "tokens": "120/3600",
        "passwords": "10/300",
        "passwords_by_address": "100/300",
        "passwords_by_name": "300/3600",
        "stored": "2000000/86400",
        "stored_by_address": "6000000/86400",
        "pars": "60/600",
        "solver": "30/600",
        "solver_by_address": "150/600",
        "chances": "300/600",
        "chances_by_address": "1500/600",
    }.items()
}

REDIS_URL = env.redis("REDIS_URL")
_database: dict[str, Any] = env.database("DATABASE_URL") or {
    "ENGINE": "django.db.backends.sqlite3",
    "NAME": private_file(DATA_DIR / "samesuit.sqlite3"),
}
ON_SQLITE = _database["ENGINE"] == "django.db.backends.sqlite3"
# With less than FULL, or on macOS without fullfsync, a power cut can lose an acknowledged move.
_durable = "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL; PRAGMA fullfsync=ON"
_options = (
    {"transaction_mode": "IMMEDIATE", "timeout": 20, "init_command": _durable}
    if ON_SQLITE
    # Workers prepare statements, because planning a claim's queries takes longer than running them.
    else {"connect_timeout": 2, "server_side_binding": True, "prepare_threshold": 2}
)
# Every query runs on one of a fixed number of threads, each with a connection of its own, so there is no pool.
DATABASES = {
    "default": _database
    | {"OPTIONS": _options | _database.get("OPTIONS", {}), "CONN_MAX_AGE": None, "CONN_HEALTH_CHECKS": True}
}
HTTP_THREADS = 8
SOCKET_THREADS = 1 if ON_SQLITE else 4
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

_local_cache = {"BACKEND": "django.core.cache.backends.locmem.LocMemCache", "OPTIONS": {"MAX_ENTRIES": 100_000}}
CACHES: dict[str, dict[str, Any]] = {"default": _local_cache, "local": _local_cache}
if REDIS_URL:
    # Short timeouts and no retries: a frozen Redis must not freeze play.
    _timeouts = {"socket_timeout": 0.5, "socket_connect_timeout": 0.5}
    CACHES["default"] = {
        "BACKEND": "django.core.cache.backends.redis.RedisCache",
        "LOCATION": REDIS_URL,
        "OPTIONS": _timeouts,
    }
    CHANNEL_LAYERS = {
        "default": {"BACKEND": "channels_redis.pubsub.RedisPubSubChannelLayer", "CONFIG": {"hosts": [REDIS_URL]}}
    }

CELERY = celery.CONFIG | {"broker_url": REDIS_URL or "memory://localhost"}
if REDIS_URL.startswith("rediss://"):
    # The cache and the channel layer check the certificate by default. Celery does not.
    CELERY["broker_use_ssl"] = {"ssl_cert_reqs": "required", "ssl_check_hostname": True}
# Celery would prefer these to our settings, and they can only have been meant for another program.
for _name in [name for name in os.environ if name.startswith("CELERY_")]:
    del os.environ[_name]
TASK_QUEUES = celery.QUEUES

INSTALLED_APPS = [
    "ops",
    # Signal handlers run in this order. A leaver's races must end, and be rated, before the ratings forget the name.
    "players",
    "live",
    "games",
    "dailies",
    "competitions.races",
    "competitions.challenges",
    "competitions.clubs",
    "competitions.tournaments",
    "competitions.ladder",
    # It holds a win before the leaderboard can rank it.
    "leaderboard.fair_play",
    "leaderboard",
    "frontend",
    "django.contrib.admin",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.messages",
    "django.contrib.sessions",
    "django.contrib.staticfiles",
    "rest_framework",
    "knox",
    "corsheaders",
    "drf_spectacular",
    "drf_spectacular_sidecar",
]
MIDDLEWARE = [
    "corsheaders.middleware.CorsMiddleware",
    "ops.middleware.explain_misconfiguration",
    "django.middleware.security.SecurityMiddleware",
    "frontend.policy.ContentSecurityPolicy",
    "django.middleware.gzip.GZipMiddleware",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "frontend.double_submit.DoubleSubmitMiddleware",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "common.cookies.adopt_cookies",
    "players.sessions.keep_alive",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "common.limits.report_allowance",
    "common.problems.ProblemMiddleware",
    "frontend.invite_only.InviteOnlyMiddleware",
]
ROOT_URLCONF = "config.urls"
ASGI_APPLICATION = "config.asgi:application"
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "APP_DIRS": True,
        "OPTIONS": {
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
            ]
        },
    }
]
STATIC_URL = f"/static/{static_fingerprint(INSTALLED_APPS)}/"
WHITENOISE_USE_FINDERS = True
WHITENOISE_MAX_AGE = 365 * 86400

TIME_ZONE = "UTC"
USE_I18N = False

AUTH_USER_MODEL = "players.Player"
AUTHENTICATION_BACKENDS = ["players.passwords.PasswordBackend"]
PASSWORD_HASHERS = ["players.hashers.Argon2Hasher"]
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": "django.contrib.auth.password_validation.MinimumLengthValidator"},
    {"NAME": "django.contrib.auth.password_validation.CommonPasswordValidator"},
]
LOGIN_URL = "/account/sign-in"
CSRF_FAILURE_VIEW = "frontend.views.errors.stale_form"
SESSION_COOKIE_AGE = 365 * 86400
# The same for all processes of one installation, and different for another on the same host. See common/cookies.py.
_installation = [SECRET_KEY, *(str(_database.get(part)) for part in ("HOST", "PORT", "NAME"))]
COOKIE_SUFFIX = sha256(repr(_installation).encode()).hexdigest()[:8]
SESSION_COOKIE_NAME = f"sessionid_{COOKIE_SUFFIX}"
CSRF_COOKIE_NAME = f"csrftoken_{COOKIE_SUFFIX}"
MESSAGE_STORAGE = "common.cookies.MessageStorage"
# Any site's pages may call the API with a token or as a stranger. Credentials stay off, so a cookie never works there.
CORS_ALLOW_ALL_ORIGINS = True
CORS_URLS_REGEX = r"^/api/v1/"
CORS_ALLOW_HEADERS = ["authorization", "content-type"]
CORS_EXPOSE_HEADERS = ["Date", "Retry-After", "RateLimit-Limit", "RateLimit-Remaining", "RateLimit-Reset"]
REST_KNOX = {"TOKEN_TTL": None, "AUTH_HEADER_PREFIX": "Bearer"}

REST_FRAMEWORK = {
    "DEFAULT_AUTHENTICATION_CLASSES": [
        "players.tokens.BearerAuthentication",
        "rest_framework.authentication.SessionAuthentication",
    ],
    "DEFAULT_PERMISSION_CLASSES": ["rest_framework.permissions.IsAuthenticated"],
    "DEFAULT_PARSER_CLASSES": ["rest_framework.parsers.JSONParser"],
    "DEFAULT_RENDERER_CLASSES": ["rest_framework.renderers.JSONRenderer"],
    "DEFAULT_CONTENT_NEGOTIATION_CLASS": "common.api.AlwaysJson",
    "DEFAULT_SCHEMA_CLASS": "common.schema.ProblemSchema",
    "EXCEPTION_HANDLER": "common.api.handle_exception",
}
SPECTACULAR_SETTINGS = {
    "TITLE": "Samesuit",
    "DESCRIPTION": "Play daily deals, practice games and races, and read the boards.",
    "VERSION": version("samesuit"),
    "SERVE_INCLUDE_SCHEMA": False,
    "SCHEMA_PATH_PREFIX": "/api/v1",
    "COMPONENT_SPLIT_REQUEST": True,
    "ENUM_ADD_EXPLICIT_BLANK_NULL_CHOICE": False,
    "ENUM_GENERATE_CHOICE_DESCRIPTION": False,
    "ENUM_NAME_OVERRIDES": {
        "VariantEnum": "games.engine.VARIANTS",
        "DifficultyEnum": "games.models.LEVELS",
        "ClaimStatus": "games.models.Claim.Status",
        "GameStatus": "games.snapshots.STATUSES",
        "PlaceStatus": "leaderboard.services.entries.STATUSES",
        "LadderResult": "competitions.ladder.models.LadderGame.Result",
        "RaceStatus": "competitions.races.models.Race.Status",
        "EntrantStatus": "competitions.races.api.serializers.ENTRANT_STATUSES",
        "TicketStatus": "competitions.races.api.serializers.TICKET_STATUSES",
        "TournamentStatus": "competitions.tournaments.models.Tournament.Status",
        "RoundResultStatus": "competitions.tournaments.models.Result.Status",
        "ClubRole": "competitions.clubs.models.Role",
        "GivenClubRole": "competitions.clubs.api.serializers.GIVEN_ROLE_CHOICES",
        "ClubResultStatus": "competitions.clubs.services.results.STATUSES",
    },
    "SWAGGER_UI_DIST": "SIDECAR",
    "SWAGGER_UI_FAVICON_HREF": "SIDECAR",
}

_log_level = env.choice("SAMESUIT_LOG_LEVEL", "INFO", ("DEBUG", "INFO", "WARNING", "ERROR"))
LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {"plain": {"format": "{asctime} {levelname} {name}: {message}", "style": "{"}},
    "filters": {"crashes": {"()": "django.utils.log.CallbackFilter", "callback": lambda record: record.exc_info}},
    "handlers": {"stderr": {"class": "logging.StreamHandler", "formatter": "plain"}},
    "root": {"handlers": ["stderr"], "level": "WARNING"},
    "loggers": {
        # A refused request is the caller's business, not the operator's.
        "django": {"handlers": [], "level": "ERROR"},
        "django.request": {"filters": ["crashes"]},
        "games": {"level": _log_level},
        "dailies": {"level": _log_level},
    },
}
