import os
import shutil
import subprocess
from pathlib import Path

import pytest


@pytest.mark.skipif(not shutil.which("node") and not os.environ.get("CI"), reason="JavaScript's unit tests need `node`")
def test_the_unit_tests_in_tests_js_pass():
    files = sorted((Path(__file__).parents[1] / "js").glob("*.test.js"))
    assert files

    run = subprocess.run(["node", "--test", *files], capture_output=True, text=True, check=False)

    assert run.returncode == 0, run.stdout + run.stderr
