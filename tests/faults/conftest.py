from tests.support.server import SCALED

# These take minutes and need PostgreSQL and Redis, so they belong to `make test-scaled`.
collect_ignore_glob = [] if SCALED else ["test_*.py"]
