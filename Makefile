PYTHON ?= python3
VENV ?= .venv
BIN = $(VENV)/bin

.PHONY: play test lint soak bench snapshots example pictures

play: $(VENV)/.play
	$(BIN)/python -m tor_tui

test: $(VENV)/.dev
	$(BIN)/python -m pytest -q -n auto

lint: $(VENV)/.dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/mypy --platform win32 --cache-dir .mypy_cache/win32
	$(BIN)/lint-imports

soak: $(VENV)/.dev
	nice $(BIN)/python -m tests.soak $(SOAK)

bench: $(VENV)/.bench
	$(BIN)/python -m tests.bench $(BENCH)

snapshots: $(VENV)/.dev
	$(BIN)/python -m pytest -q tests/ui --snapshot-update

example: $(VENV)/.dev
	$(BIN)/python -m tests.example

pictures: $(VENV)/.dev
	$(BIN)/python -m tests.pictures

$(VENV)/.play: pyproject.toml
	$(PYTHON) -m venv $(VENV)
	$(BIN)/python -m pip install -q -e .
	touch $@

$(VENV)/.dev: pyproject.toml
	$(PYTHON) -m venv $(VENV)
	$(BIN)/python -m pip install -q -e ".[dev]"
	touch $@ $(VENV)/.play

$(VENV)/.bench: $(VENV)/.dev
	$(BIN)/python -m pip install -q -e ".[bench]"
	touch $@
