"""Run pytest on a private PostgreSQL, with every test server scaled out over Redis. This adds the fault tests."""

import os
import subprocess
import sys

from tests.support.backing import Postgres

if __name__ == "__main__":
    with Postgres() as postgres:
        env = os.environ | {"TEST_DATABASE_URL": postgres.url(), "TEST_SCALED": "1"}
        sys.exit(subprocess.call([sys.executable, "-m", "pytest", *sys.argv[1:]], env=env))
