# Needs only Python 3.11 or later. uv is installed into .tools, and the locked packages into .venv.
PYTHON ?= python3
BIN := .venv/bin

.PHONY: serve test lint

serve: .venv/ready
	$(BIN)/samesuit serve $(ARGS)

test: .venv/ready
	$(BIN)/pytest -n 2 --dist loadfile $(ARGS)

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
