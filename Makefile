# Needs only Python 3.11 or later. uv is installed into .tools, and the locked packages into .venv.
PYTHON ?= python3
BIN := .venv/bin

.PHONY: serve test test-scaled test-install lint

serve: .venv/ready
	$(BIN)/samesuit serve $(ARGS)

test: .venv/ready
	$(BIN)/pytest -n 2 --dist loadfile --ignore tests/install $(ARGS)

# The same on PostgreSQL and Redis, with the fault tests. The rules and the solver touch neither, so they are left out.
test-scaled: .venv/ready
	$(BIN)/python -m tests.scaled -n 2 --dist loadfile --ignore tests/engine --ignore tests/solver --ignore tests/install $(ARGS)

# Installs the last commit from a clone, a wheel and a git URL, and has the example bot win on each.
test-install: .venv/ready
	$(BIN)/pytest -n 2 tests/install $(ARGS)

lint: .venv/ready
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports --no-cache

.tools/bin/uv:
	$(PYTHON) -m venv .tools
	.tools/bin/pip install --quiet uv

.venv/ready: pyproject.toml uv.lock | .tools/bin/uv
	.tools/bin/uv sync --frozen --compile-bytecode --python .tools/bin/python
	touch $@
