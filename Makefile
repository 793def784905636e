PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/bin
SUDO := $(if $(filter 0,$(shell id -u)),,sudo)
VERSION := $(shell sed -n 's/^version = "\(.*\)"/\1/p' pyproject.toml)
DEB := dist/dreamglass_$(VERSION)_all.deb

.PHONY: play test lint bench kill-test gallery help

play: $(VENV)/.ready  ## Open the simulator
	$(BIN)/dreamglass sim

test: $(VENV)/.ready  ## Run the tests
	$(BIN)/pytest -q -n auto

lint: $(VENV)/.linters  ## Check style and types
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy

bench: $(VENV)/.ready  ## Measure speed and size
	$(BIN)/python -m tests.bench

kill-test: $(VENV)/.ready  ## Kill the program 1,000 times in mid-game
	DREAMGLASS_KILLS=1000 $(BIN)/pytest -q -n auto tests/process/test_kills.py

gallery: $(VENV)/.ready  ## Redraw the pictures in the docs
	$(BIN)/python -m tests.gallery

help:  ## List these targets
	@awk -F ':.*## ' '/^[a-z-]+:.*## / { printf "make %-12s %s\n", $$1, $$2 }' Makefile

$(VENV)/.ready: pyproject.toml
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "Dreamglass needs Python 3.11 or later. Name one: make PYTHON=python3.11")'
	$(PYTHON) -m venv $(VENV)
	$(BIN)/pip install --quiet --editable '.[test]'
	@touch $@

$(VENV)/.linters: $(VENV)/.ready
	$(BIN)/pip install --quiet --editable '.[lint]'
	@touch $@
