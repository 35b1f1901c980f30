PYTHON ?= python3
BIN = .venv/bin

.PHONY: run play test lint bench findings

run: .venv/installed
	$(BIN)/bloodied serve

play: .venv/installed
	$(BIN)/bloodied play --sample

test: .venv/installed-dev
	$(BIN)/pytest -q -n auto --maxprocesses 4

lint: .venv/installed-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

bench: .venv/installed-dev
	for part in tracker lab importing web; do $(BIN)/python benchmarks/$$part.py || exit; done

findings: .venv/installed
	$(BIN)/bloodied review journey --against dnd35 --markdown
	$(BIN)/bloodied review vigour --against pathfinder --markdown
	$(BIN)/bloodied review vigour:combat_changes=false --against pathfinder --no-options --markdown
	$(BIN)/bloodied review body-points:bleeding=true --against pathfinder --no-options --markdown
	$(BIN)/bloodied review body-points:bleeding=true --against body-points --no-options --markdown
	$(BIN)/bloodied review body-points:bleeding=true --against body-points --no-options --tactic first_aid=never --tactic healing=false --markdown

$(BIN)/pip:
	$(PYTHON) -m venv .venv

.venv/installed: pyproject.toml constraints.txt | $(BIN)/pip
	$(BIN)/pip install -q -c constraints.txt -e .
	touch $@

.venv/installed-dev: pyproject.toml constraints.txt | $(BIN)/pip
	$(BIN)/pip install -q -c constraints.txt -e ".[dev]"
	touch $@ .venv/installed
