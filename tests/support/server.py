"""`samesuit serve` as a real process, on a spare port and a data folder of its own."""

import os
import shlex
import signal
import subprocess
import sys
from contextlib import ExitStack
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory

import httpx
import yaml

from .api import Api, until
from .backing import Redis, new_database, spare_port

ROOT = Path(__file__).resolve().parents[2]
SAMESUIT = (sys.executable, str(ROOT / "manage.py"))
SERVICES = yaml.safe_load((ROOT / "docker-compose.yml").read_text())["services"]
SECRET_KEY = "a key for the tests, which is long enough for the deployment checks"
# Without bytecode files, each of the hundred processes in a run would compile the project again.
NOT_INHERITED = ("DJANGO_SETTINGS_MODULE", "PYTHONDONTWRITEBYTECODE")
SQLITE_FILE = "samesuit.sqlite3"
SCALED = bool(os.environ.get("TEST_SCALED"))


class Server:
    """Makes no dailies unless SAMESUIT_DAILY_VARIANTS is given, so that a test can plant its own.

    Under `make test-scaled` it gets a PostgreSQL database and a Redis, unless REDIS_URL is given. With a Redis, the
    `parts` of docker-compose.yml run beside it as plain processes.

    Migrating takes most of a first start, so that begins with a copy of a migrated database unless `from_nothing`.
    """

    def __init__(self, folder, *, command=SAMESUIT, parts=("claims", "solver", "beat"), from_nothing=False, **env):
        self.folder, self.command, self.port = Path(folder), list(command), spare_port()
        self.folder.mkdir(parents=True, exist_ok=True)
        self.url = f"http://127.0.0.1:{self.port}"
        self.log_path = self.folder / "server.log"
        self.env = {name: value for name, value in os.environ.items() if name not in NOT_INHERITED}
        self.env |= {"SAMESUIT_DATA_DIR": str(self.folder / "data"), "DATABASE_URL": "", "REDIS_URL": ""}
        self.env |= {"SAMESUIT_DAILY_VARIANTS": "", "SAMESUIT_DAYS_AHEAD": "0", "SAMESUIT_DAYS_BEHIND": "0"} | env
        self.process, self.parts = None, dict.fromkeys(parts)
        self.api = Api(httpx.Client(base_url=self.url, timeout=60, trust_env=False))
        self._needs_backing = SCALED and "REDIS_URL" not in env
        self._from_nothing = from_nothing or command != SAMESUIT
        self._cleanup = ExitStack()

    def __enter__(self):
        return self.start()

    def __exit__(self, *error):
        with self._cleanup:
            self.api.http.close()
            self.stop()

    @property
    def log(self):
        return self.log_path.read_text()

    def start(self):
        """Start whatever is not running."""
        self._provide(migrated=not self._from_nothing)
        try:
            if not _runs(self.process):
                self.process = self._spawn("serve", "--port", str(self.port))
            until(self._serves, seconds=120, pause=0.05)
            for name, process in self.parts.items():
                if self.env["REDIS_URL"] and not _runs(process):
                    self.parts[name] = self.spawn_service(name)
        except BaseException:
            self.stop(signal.SIGKILL)
            raise
        return self

    def stop(self, how=signal.SIGINT):
        """Stop every process. Returns the web process's exit code."""
        for process in filter(None, self.parts.values()):
            process.kill()
            process.wait()
        self.process.send_signal(how)
        try:
            return self.process.wait(30)
        finally:
            self.process.kill()

    def spawn_service(self, name, *more):
        """Run the very command that docker-compose.yml lists, with its heartbeat file in this server's folder."""
        program, *arguments = shlex.split(SERVICES[name]["command"].replace("/tmp/alive", f"{name}.alive"))
        assert program == "samesuit"
        return self._spawn(*arguments, *more)

    def run(self, *arguments, **options):
        """The output of another `samesuit` command on the same data."""
        self._provide()
        done = subprocess.run(
            [*self.command, *arguments], env=self.env, cwd=self.folder, capture_output=True, text=True, **options
        )
        assert done.returncode == 0, done.stderr
        return done.stdout

    def python(self, code):
        """The output of code run beside the server, with `plant_daily` and `plant_stock` at hand."""
        prelude = f"import sys; sys.path.append({str(ROOT)!r}); from tests.support.deals import *\n"
        return self.run("shell", "--no-imports", "--command", prelude + code)

    def _provide(self, *, migrated=False):
        if self._needs_backing:
            self._needs_backing = False
            self.env.setdefault("SECRET_KEY", SECRET_KEY)
            self.env["DATABASE_URL"] = new_database(
                _migrated_url() if migrated else os.environ["TEST_DATABASE_URL"], copy=migrated
            )
            self.env["REDIS_URL"] = self._cleanup.enter_context(Redis()).url()
        elif migrated and not self.env["DATABASE_URL"] and not (data := Path(self.env["SAMESUIT_DATA_DIR"])).exists():
            data.mkdir(mode=0o700)
            (data / SQLITE_FILE).write_bytes(_migrated_file())

    def _spawn(self, *arguments):
        with self.log_path.open("a") as log:
            process = subprocess.Popen(
                [*self.command, *arguments], env=self.env, cwd=self.folder, stdout=log, stderr=log
            )
        self._cleanup.callback(process.wait)
        self._cleanup.callback(process.kill)
        return process

    def _serves(self):
        assert self.process.poll() is None, self.log
        try:
            return self.api.http.get("/healthz").status_code == 200
        except httpx.TransportError:
            return False


@cache
def _migrated_file():
    with TemporaryDirectory() as folder:
        Server(folder, REDIS_URL="").run("migrate")
        return Path(folder, "data", SQLITE_FILE).read_bytes()


@cache
def _migrated_url():
    url = new_database(os.environ["TEST_DATABASE_URL"])
    with TemporaryDirectory() as folder:
        Server(folder, DATABASE_URL=url, REDIS_URL="", SECRET_KEY=SECRET_KEY).run("migrate")
    return url


def _runs(process):
    return process is not None and process.poll() is None
