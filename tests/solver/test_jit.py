"""The cache of compiled kernels, tried on a package of two small ones beside a copy of `jit.py`."""

import os
import shutil
import subprocess
import sys

import pytest

from games.solver import jit

CALLED = "from .jit import inlined\n@inlined\ndef called(): return {}\n"
CALLER = "from .jit import kernel\nfrom .called import called\n@kernel\ndef caller(): return called()\n"
REPORT = "from kernels.caller import caller; print(caller(), len(caller.stats.cache_hits))"


@pytest.fixture
def package(tmp_path):
    folder = tmp_path / "kernels"
    folder.mkdir()
    shutil.copy(jit.__file__, folder)
    (folder / "called.py").write_text(CALLED.format(1))
    (folder / "caller.py").write_text(CALLER)
    return folder


def answer_and_cache_hits(package, **environment):
    environment = {**os.environ, "NUMBA_CACHE_DIR": "", **environment}
    output = subprocess.check_output([sys.executable, "-B", "-c", REPORT], cwd=package.parent, env=environment)
    return tuple(map(int, output.split()))


def test_a_kernel_is_compiled_again_when_one_that_it_calls_has_changed(package):
    assert answer_and_cache_hits(package) == (1, 0)
    old_files = set(package.rglob("*.nb?"))
    (package / "called.py").write_text(CALLED.format(2))
    assert answer_and_cache_hits(package) == (2, 0)
    assert answer_and_cache_hits(package) == (2, 1)
    assert old_files
    assert old_files.isdisjoint(package.rglob("*.nb?"))


@pytest.mark.parametrize(("suffix", "share"), [("nbi", 0), ("nbc", 0.5)])
def test_an_empty_or_truncated_cache_file_is_written_again(package, suffix, share):
    answer_and_cache_hits(package)
    for path in package.rglob(f"*.{suffix}"):
        os.truncate(path, int(path.stat().st_size * share))
    assert answer_and_cache_hits(package) == (1, 0)
    assert answer_and_cache_hits(package) == (1, 1)


def test_kernels_run_where_no_cache_can_be_written(package):
    # A file in a folder's place stops root too, which permissions would not.
    blocked = package / "__pycache__"
    blocked.touch()
    assert answer_and_cache_hits(package, HOME=str(blocked), XDG_CACHE_HOME=str(blocked)) == (1, 0)
