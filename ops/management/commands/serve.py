import errno
import logging
import os
import signal
import socket
import sys
from contextlib import suppress
from typing import Any

import uvicorn
from django.conf import settings
from django.core.cache import cache
from django.core.management import BaseCommand, CommandError, CommandParser, call_command
from django.db import connection

from common import redis
from common.limits import MAX_BODY_BYTES
from live.protocol import LimitedProtocol, raise_open_file_limit
from ops import backups, database
from ops.garbage import QuietCollector
from ops.workers import WorkerThreads


class Command(BaseCommand):
    help = "Migrate, then run the site. With no REDIS_URL, the workers and beat run in the same process."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--host", default="127.0.0.1", help="the address to listen on (default: %(default)s)")
        parser.add_argument("--port", type=int, default=8000, help="(default: %(default)s)")
        # `ops.cli` takes this one before the settings load. It is here for the help text.
        parser.add_argument("--data-dir", help=f"where the database and key are kept (default: {settings.DATA_DIR})")

    def handle(self, *args: Any, host: str, port: int, **options: Any) -> None:
        signal.signal(signal.SIGTERM, signal.default_int_handler)
        signal.signal(signal.SIGINT, signal.default_int_handler)
        raise_open_file_limit()
        # Uvicorn warns of each `Upgrade: h2c`, although the request is answered over HTTP/1.1 as it should be.
        logging.getLogger("uvicorn.error").addFilter(lambda record: record.msg != "Unsupported upgrade request.")
        backups.delete_abandoned_drafts(settings.DATA_DIR)
        with _listen(host, port) as listener, database.exclusive():
            workers = None
            with suppress(KeyboardInterrupt):
                call_command("migrate", interactive=False, verbosity=0)
                database.register_key()
                connection.close()
                if settings.REDIS_URL:
                    # A Redis that is down stops nothing, but the log should say so before the first player comes.
                    redis.attempt(lambda: cache.get("ready"))
                else:
                    workers = WorkerThreads()
                    workers.start()
                config = _server_config()
                config.load()
                self.announce(host, listener.getsockname()[1])
                config.callback_notify, config.timeout_notify = QuietCollector().look, 0
                uvicorn.Server(config).run([listener])
            if workers:
                workers.stop()
            # A search may still be inside compiled code, where the interpreter's own shutdown would crash it.
            logging.shutdown()
            sys.stdout.flush()
            os._exit(0)

    def announce(self, host: str, port: int) -> None:
        address = settings.SITE_URL or f"http://{f'[{host}]' if ':' in host else host}:{port}"
        ending = "Workers and beat run on their own." if settings.REDIS_URL else "Ctrl-C stops it."
        self.stdout.write(f"Samesuit is at {address}, with its data in {database.name()}. {ending}")
        self.stdout.flush()


def _listen(host: str, port: int) -> socket.socket:
    try:
        return socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET)
    except OverflowError as error:
        raise CommandError("A port is at most 65535. Try another --port.") from error
    except OSError as error:
        option = "--port" if error.errno in (errno.EADDRINUSE, errno.EACCES) else "--host"
        cause = error.strerror.partition(" (")[0] if error.strerror else error
        raise CommandError(f"Cannot listen on {host}, port {port}: {cause}. Try another {option}.") from error


def _server_config() -> uvicorn.Config:
    return uvicorn.Config(
        settings.ASGI_APPLICATION,
        http=LimitedProtocol,
        lifespan="off",
        log_config=None,
        access_log=False,
        server_header=False,
        proxy_headers=bool(settings.TRUSTED_PROXIES),
        forwarded_allow_ips=settings.TRUSTED_PROXIES,
        # A frame a little over the limit gets a worded refusal; one far over it closes the socket unread.
        ws_max_size=4 * MAX_BODY_BYTES,
        ws_per_message_deflate=False,
        timeout_graceful_shutdown=2,
    )
