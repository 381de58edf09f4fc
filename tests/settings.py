"""The real settings, on a scratch data folder. TEST_DATABASE_URL chooses PostgreSQL."""

import atexit
import os
import shutil
import tempfile

_folder = tempfile.mkdtemp(prefix="samesuit-tests-")
atexit.register(shutil.rmtree, _folder, ignore_errors=True)
for _name in [name for name in os.environ if name.startswith("SAMESUIT_")]:
    del os.environ[_name]
os.environ.update(SAMESUIT_DATA_DIR=_folder, DATABASE_URL=os.environ.get("TEST_DATABASE_URL", ""), REDIS_URL="")
# Otherwise each test that deals a daily would deal a month of earlier ones too.
os.environ["SAMESUIT_DAYS_BEHIND"] = "0"

from config.settings import *  # noqa: E402, F403
from config.settings import DATABASES, ON_SQLITE  # noqa: E402

if ON_SQLITE:
    # A file, so that threads meet the locking that a server's do. Scratch data needs no fsync.
    DATABASES["default"]["TEST"] = {"NAME": f"{_folder}/test.sqlite3"}
    DATABASES["default"]["OPTIONS"]["init_command"] += "; PRAGMA synchronous=OFF"
else:
    DATABASES["default"]["TEST"] = {"NAME": f"test_samesuit_{os.getpid()}"}
