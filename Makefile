PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/bin
SUDO := $(if $(filter 0,$(shell id -u)),,sudo)
VERSION := $(shell sed -n 's/^version = "\(.*\)"/\1/p' pyproject.toml)
DEB := dist/dreamglass_$(VERSION)_all.deb

# The tests start the program dozens of times, and would compile it every time.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: play test lint deb install boot-folder vm-test bench kill-test gallery help

play: $(VENV)/.ready  ## Open the simulator
	$(BIN)/dreamglass sim

test: $(VENV)/.ready  ## Run the tests
	$(BIN)/pytest -q -n auto

lint: $(VENV)/.linters  ## Check style and types
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy

deb:  ## Build the package for a Pi, in dist/
	systemd/build-deb $(VERSION) $(DEB)

# apt reads the file as a user of its own, who cannot see into a home folder.
install: deb  ## On a Pi: build the package and install it
	$(SUDO) apt-get update
	$(SUDO) apt-get install --yes --reinstall --allow-downgrades -o APT::Sandbox::User=root ./$(DEB)

boot-folder: deb  ## Build dist/boot, which installs the box with no terminal (experimental)
	rm -rf dist/boot
	install -D -m 644 -t dist/boot systemd/no-terminal/vendor-data
	install -D -m 644 -t dist/boot/dreamglass config/dreamglass.yaml
	install -D -m 644 -t dist/boot/dreamglass/install systemd/no-terminal/install.sh $(DEB)

vm-test: $(VENV)/.ready boot-folder  ## Install and play in a virtual machine (Debian host, root or sudo)
	tests/vm/run $(BIN)/pytest

bench: $(VENV)/.ready  ## Measure speed and size
	$(BIN)/python -m tests.bench

kill-test: $(VENV)/.ready  ## Kill the program 1,000 times in mid-game
	DREAMGLASS_KILLS=1000 $(BIN)/pytest -q -rP -n auto tests/process/test_kills.py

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
