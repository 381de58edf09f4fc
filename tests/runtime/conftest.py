import subprocess

import pytest


@pytest.fixture
def refusal():
    """What a command says when it must fail: a few lines, with no traceback."""

    def refusal(server, *arguments, **env):
        command = [*server.command, *arguments]
        done = subprocess.run(command, env=server.env | env, capture_output=True, text=True, timeout=60)
        assert done.returncode == 1, done.stderr
        assert "Traceback" not in done.stderr
        return done.stderr

    return refusal
