"""Run pytest on a private PostgreSQL, with every test server scaled out over Redis. This adds the fault tests."""

import os
import subprocess
import sys

from tests.support.backing import Postgres

# What could find nothing here that it does not find on SQLite. A new test runs on both until it is listed.
LEFT_OUT = (
    # These use no database.
    "tests/coach/",
    "tests/commands/test_benchmarks.py",
    "tests/commands/test_blind_benchmarks.py",
    "tests/commands/test_compiling.py",
    "tests/commands/test_help.py",
    "tests/commands/test_play.py",
    "tests/commands/test_solve.py",
    "tests/commands/test_survey.py",
    "tests/commands/test_verify.py",
    "tests/engine/",
    "tests/fair_play/test_season.py",
    "tests/frontend/test_browser_floor.py",
    "tests/frontend/test_javascript.py",
    "tests/ladder/test_rating.py",
    "tests/solver/",
    "tests/test_example_bot.py::test_each_plan",
    # These are about the default server, and start it on SQLite in any run.
    "tests/install/",
    "tests/runtime/test_crashes.py",
    # These are about what the browser does and draws. Their calls and pages are tested here without one.
    "tests/browser/test_firefox_and_webkit.py",
    "tests/browser/test_lessons.py",
    "tests/browser/test_offline.py",
    "tests/browser/test_pages.py::test_every_page_is_accessible",
    "tests/browser/test_table_input.py",
    "tests/browser/test_table_looks.py",
    "tests/browser/test_table_settings.py",
    "tests/browser/test_table_wins.py::test_every_other_variant",
)

if __name__ == "__main__":
    with Postgres(fsync=False) as postgres:
        env = os.environ | {"TEST_DATABASE_URL": postgres.url(), "TEST_SCALED": "1"}
        left_out = [f"--deselect={name}" for name in LEFT_OUT]
        sys.exit(subprocess.call([sys.executable, "-m", "pytest", *left_out, *sys.argv[1:]], env=env))
