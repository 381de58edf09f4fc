# Needs only Python 3.15 or later. uv is installed into .tools, and the locked packages into .venv.
PYTHON ?= python3
BIN := .venv/bin
# A test that hangs for ten minutes ends the run, and every thread says where it was.
PYTEST := -n 2 --max-worker-restart 0 -o faulthandler_timeout=600 -o faulthandler_exit_on_timeout=true --durations 10
BY_FILE := $(PYTEST) --dist loadfile

.PHONY: serve test test-browser test-scaled test-install lint api-types

serve: .venv/ready
	$(BIN)/samesuit serve $(ARGS)

test: .venv/ready
	$(BIN)/pytest $(BY_FILE) --ignore tests/browser --ignore tests/install $(ARGS)

# The pages and the table in Chromium, and a game in Firefox and in WebKit.
test-browser: .venv/ready
	$(BIN)/pytest $(BY_FILE) tests/browser $(ARGS)

# Both of those on PostgreSQL and Redis, with the fault tests. tests/scaled.py lists what is left out.
test-scaled: .venv/ready
	$(BIN)/python -m tests.scaled $(BY_FILE) $(ARGS)

# Installs the last commit from a clone, a wheel and a git URL, and has the example bot win on each.
test-install: .venv/ready
	$(BIN)/pytest $(PYTEST) tests/install $(ARGS)

lint: .venv/ready
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports --no-cache

# The types that JavaScript imports from "#api", for `npm run check`. The generator needs TypeScript 5 where our checker
# is 7, so it is installed apart from node_modules.
api-types: .venv/ready
	mkdir -p .api_cache
	SAMESUIT_DATA_DIR=.api_cache $(BIN)/python manage.py spectacular --file .api_cache/schema.yaml
	npx --yes --prefer-offline -p openapi-typescript@7.13.0 -p typescript@5.9.3 openapi-typescript .api_cache/schema.yaml \
		--root-types --root-types-no-schema-prefix --output .api_cache/types.d.ts

.tools/bin/uv:
	$(PYTHON) -m venv .tools
	.tools/bin/pip install --quiet uv

.venv/ready: pyproject.toml uv.lock | .tools/bin/uv
	.tools/bin/uv sync --frozen --compile-bytecode --python .tools/bin/python
	touch $@
