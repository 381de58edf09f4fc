"""`samesuit serve` as a real process, on a spare port and a data folder of its own."""

import os
import signal
import socket
import subprocess
import sys
from pathlib import Path

import httpx

from .api import Api, until

ROOT = Path(__file__).resolve().parents[2]
SAMESUIT = (sys.executable, str(ROOT / "manage.py"))


def spare_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


class Server:
    """Makes no dailies unless SAMESUIT_DAILY_VARIANTS is given, so that a test can plant its own."""

    def __init__(self, folder, *, command=SAMESUIT, **env):
        self.folder, self.command, self.port = Path(folder), list(command), spare_port()
        self.folder.mkdir(parents=True, exist_ok=True)
        self.url = f"http://127.0.0.1:{self.port}"
        self.log_path = self.folder / "server.log"
        self.env = {name: value for name, value in os.environ.items() if name != "DJANGO_SETTINGS_MODULE"}
        self.env |= {"SAMESUIT_DATA_DIR": str(self.folder / "data"), "DATABASE_URL": "", "REDIS_URL": ""}
        self.env |= {"SAMESUIT_DAILY_VARIANTS": "", "SAMESUIT_DAYS_AHEAD": "0"} | env
        self.process = None
        self.api = Api(httpx.Client(base_url=self.url, timeout=60, trust_env=False))

    def __enter__(self):
        return self.start()

    def __exit__(self, *error):
        self.stop()
        self.api.http.close()

    @property
    def log(self):
        return self.log_path.read_text()

    def start(self):
        with self.log_path.open("a") as log:
            arguments = [*self.command, "serve", "--port", str(self.port)]
            self.process = subprocess.Popen(arguments, env=self.env, cwd=self.folder, stdout=log, stderr=log)
        try:
            until(self._serves, seconds=120, pause=0.05)
        except BaseException:
            self.stop(signal.SIGKILL)
            raise
        return self

    def stop(self, how=signal.SIGINT):
        """Returns the exit code."""
        self.process.send_signal(how)
        try:
            return self.process.wait(30)
        finally:
            self.process.kill()

    def run(self, *arguments, **options):
        """The output of another `samesuit` command on the same data."""
        done = subprocess.run(
            [*self.command, *arguments], env=self.env, cwd=self.folder, capture_output=True, text=True, **options
        )
        assert done.returncode == 0, done.stderr
        return done.stdout

    def python(self, code):
        """The output of code run beside the server, with `plant_daily` and `plant_stock` at hand."""
        prelude = f"import sys; sys.path.append({str(ROOT)!r}); from tests.support.deals import *\n"
        return self.run("shell", "--no-imports", "--command", prelude + code)

    def _serves(self):
        assert self.process.poll() is None, self.log
        try:
            return self.api.http.get("/healthz").status_code == 200
        except httpx.TransportError:
            return False
