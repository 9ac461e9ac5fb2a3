PYTHON ?= python3
BIN := .venv/bin

.PHONY: run test test-torch lint bench browser

run: .venv/app
	$(BIN)/streamlit run app.py $(FLAGS)

test: .venv/dev browser
	$(BIN)/pytest --numprocesses 2 $(FLAGS)

# PyTorch is large and only checks the exported code, so it gets a folder of its own.
test-torch: .venv/dev
	$(BIN)/pip install --quiet --upgrade --target .venv/torch torch==2.13.0
	PYTHONPATH=.venv/torch $(BIN)/python -c 'import torch'
	PYTHONPATH=.venv/torch $(BIN)/pytest tests/export/test_torch.py

lint: .venv/dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

bench: .venv/dev browser
	$(BIN)/python -m benchmarks $(ONLY)

# An installed Chromium is used as it is. Debian has a package; elsewhere Playwright downloads one.
browser: .venv/dev
	@if [ -n "$$CHROMIUM" ] || command -v chromium >/dev/null || command -v google-chrome >/dev/null; then :; \
	elif grep -qs '^ID=debian' /etc/os-release && [ "$$(id -u)" = 0 ]; then \
		apt-get update -qq && apt-get install -y -qq chromium fonts-dejavu-core; \
	else $(BIN)/playwright install --with-deps chromium; fi

$(BIN)/pip:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "Logit Lab needs Python 3.11 or later: make PYTHON=...")'
	$(PYTHON) -m venv .venv

.venv/app: requirements.txt | $(BIN)/pip
	$(BIN)/pip install --quiet -r requirements.txt
	@touch $@

.venv/dev: requirements.txt requirements-dev.txt | $(BIN)/pip
	$(BIN)/pip install --quiet -r requirements-dev.txt
	@touch $@
