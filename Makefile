PYTHON ?= python3
PORT ?= 8000
BIN := .venv/bin
NODE_BIN := lite/node_modules/.bin

.PHONY: serve site notebooks test test-full lint lock

serve: .venv/installed
	@$(BIN)/petit-agent serve --port $(PORT)

site: .venv/installed
	@$(BIN)/petit-agent build _site

# The one command that changes stored outputs. LESSONS="04-loop" limits it.
notebooks: .venv/installed
	$(BIN)/python -m petit_notebooks $(LESSONS)

test: lint site
	$(BIN)/pytest -n 2 --dist worksteal

test-full: test
	$(BIN)/pytest -m full

lint: .venv/installed lite/node_modules/.package-lock.json
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(NODE_BIN)/tsc -p lite
	cd lite && node_modules/.bin/biome check --error-on-warnings

lock: $(BIN)/uv
	$(BIN)/uv pip compile -q pyproject.toml --extra site --group dev --universal \
		--python-version 3.11 --no-header --no-annotate -o requirements.lock

$(BIN)/uv:
	$(PYTHON) -m venv .venv
	$(BIN)/python -m pip install -q --disable-pip-version-check -c requirements.lock uv

.venv/installed: requirements.lock pyproject.toml | $(BIN)/uv
	$(BIN)/uv pip install -q --python $(BIN)/python -r requirements.lock -e .
	@touch $@

lite/node_modules/.package-lock.json: lite/package-lock.json
	cd lite && npm ci --no-audit --no-fund
