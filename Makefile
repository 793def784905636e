PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/bin

.PHONY: play test lint

play: $(VENV)/.ready  ## Open the simulator
	$(BIN)/dreamglass sim

test: $(VENV)/.ready  ## Run the tests
	$(BIN)/pytest -q -n auto

lint: $(VENV)/.linters  ## Check style and types
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy

$(VENV)/.ready: pyproject.toml
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "Dreamglass needs Python 3.11 or later. Name one: make PYTHON=python3.11")'
	$(PYTHON) -m venv $(VENV)
	$(BIN)/pip install --quiet --editable '.[test]'
	@touch $@

$(VENV)/.linters: $(VENV)/.ready
	$(BIN)/pip install --quiet --editable '.[lint]'
	@touch $@
