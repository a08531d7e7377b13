# `make run` installs only what serving needs. The other targets add the rest.
PYTHON ?= python3
VENV ?= .venv
HOST = 127.0.0.1
PORT ?= 8000
# The version that the exports are tested with. It goes in first, so that no other package picks its own.
TORCH ?= torch==2.13.0

BIN := $(VENV)/bin
INSTALL := $(BIN)/python -m pip install --disable-pip-version-check

.PHONY: run download test lint bench models need-data

run: $(VENV)/.serving
	exec $(BIN)/paraphrase serve --host $(HOST) --port $(PORT)

download: $(VENV)/.serving
	$(BIN)/paraphrase download $(ARGS)

test: $(VENV)/.developing
	OMP_NUM_THREADS=1 $(BIN)/pytest -n auto --maxprocesses 4 --dist loadfile $(ARGS)

lint: $(VENV)/.developing
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/lint-imports
	$(BIN)/mypy

bench: need-data $(VENV)/.benchmarking
	$(BIN)/python -m benchmarks.serving --data "$(DATA)" $(ARGS)

models: need-data $(VENV)/.developing
	$(BIN)/paraphrase download
	$(BIN)/paraphrase-train all --data "$(DATA)" --recipe commercial --output models/commercial
	$(BIN)/paraphrase-train all --data "$(DATA)" --output models $(ARGS)

need-data:
	@test -d "$(DATA)" || { echo "Give the folder of corpora: make $(MAKECMDGOALS) DATA=path" >&2; exit 2; }

$(BIN)/python:
	@$(PYTHON) -c 'import sys; sys.exit(None if (3, 11) <= sys.version_info[:2] <= (3, 13) else \
		"Python 3.11 to 3.13 is needed. Name one, as in: make run PYTHON=python3.12")'
	$(PYTHON) -m venv $(VENV) || { rm -f $@; exit 1; }

$(VENV)/.serving: pyproject.toml | $(BIN)/python
	$(INSTALL) -e .
	touch $@

# Compiling all of torch and Ray ahead would take longer than installing them.
$(VENV)/.developing: pyproject.toml | $(BIN)/python
	$(INSTALL) --no-compile "$(TORCH)"
	$(INSTALL) --no-compile -e ".[train,stanza,ray,dev]"
	touch $(VENV)/.serving $@

$(VENV)/.benchmarking: $(VENV)/.developing
	$(INSTALL) -e ".[bench]"
	touch $@
