PYTHON ?= python3
BIN := .venv/bin
PARALLEL := --numprocesses auto --maxprocesses 4 --dist worksteal

.PHONY: install verify test lint book coq routes

# Checking the proofs needs none of the heavy extras, some of which have no wheel for every machine.
.venv/checker: pyproject.toml
	$(PYTHON) -m venv .venv
	$(BIN)/python -m pip install --quiet --editable '.[parallel]'
	touch $@

.venv/installed: .venv/checker
	$(BIN)/python -m pip install --quiet --editable '.[corpus,formats,training,dev]'
	touch $@

install: .venv/installed

verify: .venv/checker
	$(BIN)/pytest verify $(PARALLEL) $(ARGS)

test: install
	$(BIN)/pytest tests $(PARALLEL) $(ARGS)

book: .venv/checker
	$(BIN)/eigenproof book -o proofs --snapshot $(ARGS)

coq: .venv/checker
	$(BIN)/eigenproof coq -o build/coq $(ARGS)

routes: .venv/checker
	$(BIN)/python -m verify.record_routes

lint: install
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
