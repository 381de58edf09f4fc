import os
import pty
import subprocess
import sys

from games.management.standalone import COMPILING

PROGRAM = """
from numba import njit
from games.management.standalone import say_when_compiling
say_when_compiling()
print(njit(cache=True)(lambda: 1)())
print(njit(cache=True)(lambda: 2)())
"""


def test_a_terminal_is_told_once_of_compiling_and_not_at_all_when_the_cache_has_it(tmp_path):
    (tmp_path / "program.py").write_text(PROGRAM)

    def said():
        screen, terminal = pty.openpty()
        with open(screen, "rb", buffering=0) as screen, open(terminal, "wb", buffering=0) as terminal:
            run = [sys.executable, tmp_path / "program.py"]
            env = os.environ | {"NUMBA_CACHE_DIR": str(tmp_path)}
            assert subprocess.check_output(run, stderr=terminal, env=env) == b"1\n2\n"
            terminal.write(b"$")
            text = b""
            while not text.endswith(b"$"):
                text += screen.read(1000)
        return text.decode()

    assert said() == f"{COMPILING}\r\n$"
    assert said() == "$"
