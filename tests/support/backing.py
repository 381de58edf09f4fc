"""Private PostgreSQL and Redis servers on spare ports, which a test may kill, freeze and restart."""

import os
import secrets
import shutil
import signal
import socket
import subprocess
import tempfile
from contextlib import contextmanager
from pathlib import Path

import psycopg
import redis

from .api import until


def spare_port():
    """A port that the system will give to nobody else for a minute, since it has just closed a connection there."""
    with socket.create_server(("127.0.0.1", 0)) as probe, socket.create_connection(probe.getsockname()):
        probe.accept()[0].close()
        return probe.getsockname()[1]


def new_database(url, *, copy=False):
    """The URL of a new database beside the one at `url`. It is empty, or a `copy` of that while nobody uses it."""
    server, _, original = url.rpartition("/")
    name = f"samesuit_{secrets.token_hex(6)}"
    with psycopg.connect(f"{server}/postgres", autocommit=True) as connection:
        connection.execute(f"CREATE DATABASE {name}" + f" TEMPLATE {original} STRATEGY FILE_COPY" * copy)
    return f"{server}/{name}"


@contextmanager
def database_copy(url):
    copied = new_database(url, copy=True)
    try:
        yield copied
    finally:
        server, _, name = copied.rpartition("/")
        with psycopg.connect(f"{server}/postgres", autocommit=True) as connection:
            connection.execute(f"DROP DATABASE {name} WITH (FORCE)")


def postgres_program(name):
    """Debian keeps the server's programs off the PATH."""
    folders = [str(path) for path in sorted(Path("/usr/lib/postgresql").glob("*/bin"), reverse=True)]
    return shutil.which(name, path=os.pathsep.join([*folders, os.environ["PATH"]]))


class Backing:
    user = None
    process = None

    def __init__(self):
        self.port = spare_port()
        self.folder = Path(tempfile.mkdtemp(prefix=f"samesuit-{type(self).__name__.lower()}-"))

    def __enter__(self):
        return self.start()

    def __exit__(self, *error):
        self.stop()
        shutil.rmtree(self.folder)

    def start(self):
        with (self.folder / "log").open("a") as log:
            self.process = subprocess.Popen(self.command(), user=self.user, cwd=self.folder, stdout=log, stderr=log)
        until(self._ready)
        return self

    def stop(self, how=signal.SIGINT):
        self.process.send_signal(signal.SIGCONT)
        self.process.send_signal(how)
        self.process.wait(60)

    def _ready(self):
        assert self.process.poll() is None, (self.folder / "log").read_text()
        try:
            self.ping()
        except psycopg.OperationalError, redis.RedisError:
            return False
        return True


class Postgres(Backing):
    def __init__(self, *, fsync=True):
        """Without `fsync`, it still survives being killed. Only a crash of the whole machine would lose data."""
        super().__init__()
        self.fsync = fsync
        # PostgreSQL refuses to run as root.
        if os.geteuid() == 0:
            self.user = "nobody"
            shutil.chown(self.folder, self.user)
        init = [postgres_program("initdb"), "--no-sync", "--auth=trust", "--encoding=UTF8", "-U", "samesuit", "data"]
        subprocess.run(init, user=self.user, cwd=self.folder, check=True, capture_output=True)

    def url(self):
        return f"postgres://samesuit@127.0.0.1:{self.port}/postgres"

    def command(self):
        address = ["-h", "127.0.0.1", "-p", str(self.port), "-k", ""]
        return [postgres_program("postgres"), "-D", "data", *address, "-c", f"fsync={self.fsync}"]

    def ping(self):
        psycopg.connect(self.url()).close()


class Redis(Backing):
    def url(self):
        return f"redis://127.0.0.1:{self.port}"

    def command(self):
        return ["redis-server", "--bind", "127.0.0.1", "--port", str(self.port), "--save", ""]

    def ping(self):
        with redis.Redis.from_url(self.url()) as client:
            client.ping()
