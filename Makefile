# `make lab` and `make test` each do all their own set-up, in .venv.
PYTHON ?= python3
CONSTRAINTS ?= -c constraints.txt
BIN = .venv/bin

.PHONY: lab test lint benchmark

lab: .venv/has-lab
	$(BIN)/crowley lab $(ARGS)

# Reordering by number of tests would leave the slow one-test files for last, on one core.
test: .venv/has-test
	$(BIN)/python -m pytest -n auto --dist loadfile --no-loadscope-reorder $(ARGS)

lint: .venv/has-lint
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy

benchmark: .venv/has-benchmark
	$(BIN)/python -m benchmarks $(ARGS)

$(BIN)/pip:
	@$(PYTHON) -c 'import sys; sys.version_info >= (3, 11) or sys.exit("This needs Python 3.11 or newer. Name one, as in: make lab PYTHON=python3.13")'
	$(PYTHON) -m venv .venv

# The stem names an extra of pyproject.toml; the lab needs none.
.venv/has-%: pyproject.toml constraints.txt | $(BIN)/pip
	$(BIN)/pip install $(CONSTRAINTS) -e ".$(if $(filter lab,$*),,[$*])"
	touch $@
