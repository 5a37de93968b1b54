# The first Python on PATH that is recent enough: the one that comes with macOS is not.
IS_RECENT := -c 'import sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null
PYTHON ?= $(shell for python in python3 python3.14 python3.13 python3.12 python3.11; do \
	$$python $(IS_RECENT) && break; done; echo $$python)
PORT ?= 8000
HOST := 127.0.0.1
BIN := .venv/bin
NODE_BIN := lite/node_modules/.bin
CHECK = PYTHONPATH=lite:notebooks $(PYTHON) -m petit_lite check
# Many containers set this, and each of the dozens of kernels would then compile IPython afresh.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: serve site notebooks check test test-scripts test-full bench lint lock python prerequisites free-port browser
# Prerequisites are checked, in order, before any long step.
.NOTPARALLEL:

serve: free-port .venv/installed
	@$(BIN)/petit-agent serve --host $(HOST) --port $(PORT)

site: prerequisites .venv/installed
	@$(BIN)/petit-agent build _site

# The one command that changes stored outputs. LESSONS="04-loop" limits it.
notebooks: .venv/installed
	$(BIN)/python -m petit_notebooks $(LESSONS)

# Quick feedback: no browser and no site.
check: lint test-scripts
	$(BIN)/pytest -n 2 --dist worksteal tests/unit

test-scripts: lite/node_modules/.package-lock.json
	cd lite && node_modules/.bin/vitest run

test: lint test-scripts browser site
	$(BIN)/pytest -n 2 --dist worksteal

test-full: test
	@$(BIN)/python -m tests.browser.other_browsers
	$(BIN)/pytest -m full

# RUNS=3 is quicker. ONLY="lesson stock" limits it: see book/docs/speed.md.
bench: browser site
	@$(BIN)/python -m tests.bench $(if $(RUNS),--runs $(RUNS)) $(if $(ONLY),--only $(ONLY))

lint: prerequisites .venv/installed lite/node_modules/.package-lock.json
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/lint-imports --no-cache
	$(BIN)/mypy
	$(NODE_BIN)/tsc -p lite
	cd lite && node_modules/.bin/biome check --error-on-warnings

lock: $(BIN)/uv
	$(BIN)/uv pip compile -q pyproject.toml --all-extras --group dev --universal \
		--python-version 3.11 --no-header --no-annotate -o requirements.lock
	$(BIN)/uv pip compile -q lite/petit_lite/runtime/packages.in -c requirements.lock \
		--python-version 3.14 --python-platform wasm32-pyemscripten_2026_0 \
		--no-header --no-annotate -o lite/petit_lite/runtime/packages.lock

python:
	@$(PYTHON) $(IS_RECENT) || \
		{ echo "Python 3.11 or newer is needed. Install it from https://www.python.org." >&2; exit 1; }
	@test -x $(BIN)/uv || $(PYTHON) -c 'import ensurepip, venv' 2>/dev/null || \
		{ echo "Python's venv module is missing. Install it: sudo apt install python3-venv" >&2; exit 1; }

prerequisites: python
	@$(CHECK) --port 0

free-port: python
	@$(CHECK) --host $(HOST) --port $(PORT)

browser: .venv/installed
	@$(BIN)/python -m tests.browser.chromium

$(BIN)/uv: | python
	@echo "Creating the Python environment in .venv…"
	@$(PYTHON) -m venv .venv
	@$(BIN)/python -m pip install -q --disable-pip-version-check -c requirements.lock uv

.venv/installed: requirements.lock pyproject.toml | $(BIN)/uv
	@echo "Installing Python packages…"
	@$(BIN)/uv pip install -q --python $(BIN)/python -r requirements.lock -e .
	@touch $@

lite/node_modules/.package-lock.json: lite/package-lock.json
	cd lite && npm ci --ignore-scripts --no-audit --no-fund
