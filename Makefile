PYTHON ?= python3
BIN := .venv/bin
PYTEST := $(BIN)/pytest -n 4 --dist worksteal
export PIP_DISABLE_PIP_VERSION_CHECK = 1
# The tests start the program many times, and each would compile it again.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: run test test-long lint catalogues lock

run: .venv/.run
	@$(BIN)/python -m chatbot

test: .venv/.dev
	$(PYTEST) $(or $(ARGS),-m "not long")

test-long: .venv/.dev
	$(PYTEST) -m long

lint: .venv/.dev node_modules/.installed
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	node_modules/.bin/tsc
	node_modules/.bin/biome check --error-on-warnings

catalogues: .venv/.dev
	$(BIN)/python -m scripts.catalogues

# Needs uv.
lock:
	$(COMPILE) --extra dev -o requirements-dev.txt
	$(COMPILE) --extra postgres -c requirements-dev.txt -o requirements.txt

COMPILE := uv pip compile pyproject.toml -q --universal --python-version 3.11 --no-header --no-annotate

node_modules/.installed: package.json
	npm install --silent --no-package-lock --no-audit --no-fund
	@touch $@

$(BIN)/python:
	$(PYTHON) -m venv .venv

.venv/.run: pyproject.toml requirements.txt | $(BIN)/python
	@echo "Installing into .venv, which takes a moment the first time."
	$(BIN)/python -m pip install -q -c requirements.txt -e .
	@touch $@

.venv/.dev: pyproject.toml requirements-dev.txt | $(BIN)/python
	$(BIN)/python -m pip install -q -r requirements-dev.txt -e .
	@touch $@ .venv/.run
