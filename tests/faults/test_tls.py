"""With rediss://, the broker, the cache and the channel layer each check the certificate and the name on it."""

import subprocess

import pytest

from tests.support.backing import Redis, spare_port
from tests.support.server import Server

CONNECT = """
from asgiref.sync import async_to_sync
from channels.layers import get_channel_layer
from django.core.cache import cache
from common.queue import make_app
for use in (
    lambda: make_app().connection().ensure_connection(max_retries=0),
    lambda: cache.get("key"),
    lambda: async_to_sync(get_channel_layer().group_send)("group", {}),
):
    try:
        use()
        print("connected")
    except Exception as error:
        print("refused" if "certificate verify failed" in str(error) else repr(error))
"""


class TlsRedis(Redis):
    """Its certificate is self-signed, and names only localhost."""

    def command(self):
        self.tls_port = spare_port()
        make = "openssl req -x509 -newkey rsa:2048 -nodes -keyout key -out cert -subj /CN=localhost"
        subprocess.run(make.split(), cwd=self.folder, check=True, capture_output=True)
        files = [f"--tls-{name}-file {self.folder / name}" for name in ("cert", "key")]
        return [*super().command(), *f"--tls-port {self.tls_port} --tls-auth-clients no {' '.join(files)}".split()]


@pytest.mark.parametrize(
    ("host", "trusted", "outcome"),
    [("localhost", False, "refused"), ("127.0.0.1", True, "refused"), ("localhost", True, "connected")],
)
def test_only_a_trusted_certificate_for_the_right_name_is_accepted(tmp_path, host, trusted, outcome):
    with TlsRedis() as redis:
        url = f"rediss://{host}:{redis.tls_port}" + f"?ssl_ca_certs={redis.folder}/cert" * trusted
        assert Server(tmp_path, REDIS_URL=url).python(CONNECT).splitlines() == [outcome] * 3
