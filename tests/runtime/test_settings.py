"""An operator's slips are each named, and what is merely spelled another way is read."""

import os

import pytest
from django.core.exceptions import ImproperlyConfigured
from django.db import connection

from config import environment as env
from config.files import data_folder, secret_key, static_fingerprint
from ops.checks import check_settings
from tests.support.api import expect
from tests.support.server import Server

READERS = {
    "count": lambda: env.number("VALUE", 7),
    "seconds": lambda: env.number("VALUE", 5.0),
    "text": lambda: env.text("VALUE"),
    "words": lambda: env.words("VALUE", ("all",)),
    "level": lambda: env.choice("VALUE", "INFO", ("INFO", "WARNING")),
    "database": lambda: env.database("VALUE"),
    "password": lambda: env.database("VALUE")["PASSWORD"],
    "redis": lambda: env.redis("VALUE"),
}


@pytest.mark.parametrize(
    ("kind", "written", "read"),
    [
        ("count", "", 7),
        ("count", "0\r", 0),
        ("seconds", "0.5", 0.5),
        ("text", "$key", "$key"),
        ("words", "russian, freecell,", ["russian", "freecell"]),
        ("words", "", []),
        ("level", "warning", "WARNING"),
        ("password", "postgresql://ada:a%2Fb@db/cards", "a/b"),
        ("redis", "redis://:secret@cache:6380/1", "redis://:secret@cache:6380/1"),
    ],
)
def test_a_value_is_read_as_people_write_it(monkeypatch, kind, written, read):
    monkeypatch.setenv("VALUE", written)
    assert READERS[kind]() == read


@pytest.mark.parametrize(
    ("kind", "written"),
    [
        *(("count", written) for written in ("week", "-1", "1.5")),
        *(("seconds", written) for written in ("5m", "nan", "inf")),
        ("level", "loud"),
        ("database", "ada:secret@db/cards"),
        ("database", "mysql://ada:secret@db/cards"),
        ("database", "sqlite://"),
        ("database", "postgres://ada:secret@db"),
        ("database", "postgres://ada:secret/x@db/cards"),
        ("redis", "cache:6379"),
        ("redis", "redis://:secret/x@cache"),
    ],
)
def test_a_value_that_cannot_be_read_is_named_and_a_password_is_not(monkeypatch, kind, written):
    monkeypatch.setenv("VALUE", written)
    with pytest.raises(ImproperlyConfigured, match=r"^VALUE is") as refusal:
        READERS[kind]()
    assert "secret" not in str(refusal.value)


def test_an_unreadable_setting_stops_a_command_with_one_line(tmp_path, refusal):
    [line] = refusal(Server(tmp_path), "migrate", DATABASE_URL="db/cards").splitlines()
    assert line.startswith("DATABASE_URL is not of the form postgres://")


def test_a_data_folder_that_cannot_be_made_is_named():
    with pytest.raises(ImproperlyConfigured, match="as the data folder: File exists"):
        data_folder(__file__)


def test_a_misspelt_setting_and_a_proxy_that_is_no_address_are_errors(monkeypatch, settings):
    for name in ("SAMESUIT_DATABASE_URL", "SAMESUIT_DAY_AHEAD", "SAMESUIT_LISTEN", "SAMESUIT_SERVICE_HOST"):
        monkeypatch.setenv(name, "1")
    settings.TRUSTED_PROXIES = ["::1", "172.16.0.0/12", "nginx"]
    assert [error.hint if error.id.endswith("8") else error.msg for error in check_settings()] == [
        "SAMESUIT_TRUSTED_PROXIES names 'nginx'.",
        "Did you mean DATABASE_URL?",
        "Did you mean SAMESUIT_DAYS_AHEAD?",
    ]


def test_probes_may_call_a_process_by_its_own_address_and_nobody_else_may(api, settings, caplog):
    settings.METRICS_TOKEN = "token"
    headers = {"Host": "10.0.0.5:8000", "Authorization": "Bearer token"}
    for path in ("/healthz", "/readyz", "/metrics"):
        assert api.http.get(path, headers=headers).status_code == 200
    for _ in range(2):
        assert "SAMESUIT_URL" in expect(api.http.get("/api/v1/variants", headers=headers), 400, "malformed")["detail"]
    [record] = [record for record in caplog.records if "10.0.0.5" in record.message]
    assert record.exc_info is None


@pytest.mark.parametrize(
    ("more", "named"), [({"X-Forwarded-Proto": "https"}, "SAMESUIT_TRUSTED_PROXIES"), ({}, "X-Forwarded-Proto")]
)
def test_a_proxy_that_would_be_redirected_for_ever_is_told_why(client, settings, more, named):
    settings.SECURE_SSL_REDIRECT = True
    headers = {"X-Forwarded-For": "192.0.2.1"}
    assert named in client.get("/", headers=headers | more).text
    assert client.get("/", headers=headers | {"X-Forwarded-Proto": "http"}).status_code == 301


def test_variables_left_in_the_shell_for_another_project_are_ignored(tmp_path):
    stray = {f"CELERY_{name}": "unusable://" for name in ("BROKER_URL", "BROKER_WRITE_URL", "RESULT_BACKEND", "LOADER")}
    server = Server(tmp_path, REDIS_URL="", DJANGO_SETTINGS_MODULE="another.settings", **stray)
    code = "from common.queue import make_app; c = make_app().conf; print(c.broker_write_url, c.result_backend)"
    assert server.python(code) == "memory://localhost None\n"


def test_a_new_secret_key_is_on_the_disk_before_it_has_its_name_and_an_empty_one_is_refused(tmp_path, monkeypatch):
    path, synced = tmp_path / "secret-key", []
    monkeypatch.setattr(os, "fsync", lambda file: synced.append((os.fstat(file).st_ino, path.exists())))
    assert secret_key(path) == secret_key(path)
    assert synced == [(path.stat().st_ino, False), (tmp_path.stat().st_ino, True)]
    path.write_text("")
    with pytest.raises(ImproperlyConfigured, match="is empty"):
        secret_key(path)


@pytest.mark.skipif(connection.vendor != "sqlite", reason="the setting is SQLite's")
def test_sqlite_asks_macos_to_flush_the_drives_cache(db):
    assert connection.cursor().execute("PRAGMA fullfsync").fetchone() == (1,)


def test_the_static_address_changes_with_any_apps_files(settings):
    assert f"/static/{static_fingerprint(settings.INSTALLED_APPS)}/" == settings.STATIC_URL
    for app in ("frontend", "django.contrib.admin", "drf_spectacular_sidecar"):
        assert (
            static_fingerprint([other for other in settings.INSTALLED_APPS if other != app]) not in settings.STATIC_URL
        )
