# Each target installs what it needs into .venv. They need only Python, 3.11 to 3.14 on 64 bits.

PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/bin

.PHONY: help demo console run test lint constraints

help:
	@echo "make demo      try the bot in the browser, with no token"
	@echo "make console   the same in the terminal"
	@echo "make run       connect to Discord, with the token in .env"
	@echo "make test      lint, types and tests"

demo: $(VENV)/with-demo
	@$(BIN)/sitrep demo $(ARGS)

console: $(VENV)/with-demo
	@$(BIN)/sitrep console $(ARGS)

run: $(VENV)/with-postgres
	@$(BIN)/sitrep run

test: lint
	$(BIN)/pytest -n auto $(ARGS)

lint: $(VENV)/with-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	$(BIN)/python -m tools.catalogues check

# Pins the newest versions that pyproject.toml allows. Run it with the oldest Python that is supported.
constraints:
	$(PYTHON) -m venv --clear $(VENV)/pinning
	$(VENV)/pinning/bin/pip install --quiet -e ".[dev,screenshot]"
	$(VENV)/pinning/bin/pip freeze --exclude-editable > constraints.txt
	rm -r $(VENV)/pinning

$(BIN)/pip:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "Sitrep needs Python 3.11 or later. Name one: make PYTHON=python3.12 ...")'
	@$(PYTHON) -m venv $(VENV) >&2

# Installs one extra. It reports on standard error, so that `make console` can be piped.
$(VENV)/with-%: pyproject.toml constraints.txt | $(BIN)/pip
	@echo "Installing into $(VENV). The first time takes a minute." >&2
	@$(BIN)/python -m pip install --quiet --disable-pip-version-check -c constraints.txt -e ".[$*]" >&2
	@touch $@
