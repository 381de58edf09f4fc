"""nginx in front of a server, set up as the manual says, with HTTP/2 and a certificate that nobody has signed."""

import re
import subprocess
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.support.api import until
from tests.support.server import ROOT

CONFIGURATION = """daemon off; pid nginx.pid; events {{}}
http {{ access_log off; server {{
    listen 127.0.0.1:{port} ssl http2; ssl_certificate cert.pem; ssl_certificate_key key.pem;
    {location}
}} }}"""
CERTIFICATE = "openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=localhost"


@contextmanager
def nginx(port: int, *, server_port: int) -> Iterator[None]:
    [location] = re.findall(r"```nginx\n(.*?)```", (ROOT / "docs/running.md").read_text(), re.DOTALL)
    with TemporaryDirectory() as name:
        folder, location = Path(name), location.replace(":8000", f":{server_port}")
        files = ["-keyout", "key.pem", "-out", "cert.pem"]
        subprocess.run([*CERTIFICATE.split(), *files], cwd=folder, check=True, capture_output=True)
        (folder / "nginx.conf").write_text(CONFIGURATION.format(port=port, location=location))
        with subprocess.Popen(["nginx", "-p", folder, "-c", folder / "nginx.conf", "-e", "stderr"]) as process:
            try:
                until((folder / "nginx.pid").exists)
                yield
            finally:
                process.terminate()
