PYTHON ?= python3
BIN := .venv/bin

# Each Z3 question takes and returns megabytes. These keep glibc from giving them back every time.
export MALLOC_TRIM_THRESHOLD_ ?= 268435456
export MALLOC_MMAP_THRESHOLD_ ?= 33554432

.PHONY: install verify test lint book

install: .venv/installed

.venv/installed: pyproject.toml
	$(PYTHON) -m venv .venv
	$(BIN)/python -m pip install --quiet --editable '.[corpus,formats,dev]'
	touch $@

verify: install
	$(BIN)/pytest verify --numprocesses auto --maxprocesses 4 --dist worksteal $(ARGS)

test: install
	$(BIN)/pytest tests --numprocesses auto --maxprocesses 4 --dist worksteal $(ARGS)

book: install
	$(BIN)/eigenproof book -o proofs --snapshot $(ARGS)

lint: install
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
