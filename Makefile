VENV ?= .venv
WINDOWS := $(filter Windows_NT,$(OS))
BIN := $(VENV)/$(if $(WINDOWS),Scripts,bin)

# The script finds a suitable Python by itself, unless PYTHON names one.
ifdef PYTHON
SET_UP := "$(PYTHON)" scripts/set_up.py --venv $(VENV) --python "$(PYTHON)"
else
SET_UP := $(if $(WINDOWS),python,python3) scripts/set_up.py --venv $(VENV)
endif

# Playwright's package brings its own Node.js.
NODE = "$$($(BIN)/python -c 'import playwright; print(playwright.__path__[0])')/driver/node"

.PHONY: run test test-browser bench lint

run:
	@$(SET_UP) app
	$(BIN)/python -m descent_lab $(ARGS)

test:
	@$(SET_UP) dev
	$(BIN)/python -m pytest -n auto --dist loadfile --ignore tests/browser -m "not long" $(ARGS)
	$(NODE) --test "tests/ui/static/**/*.{js,mjs}"

test-browser:
	@$(SET_UP) dev
	@command -v chromium || command -v chromium-browser || command -v google-chrome \
		|| $(BIN)/python -m playwright install chromium
	$(BIN)/python -m pytest -n auto --dist loadfile --ignore tests/browser -m long $(ARGS)
	$(BIN)/python -m pytest tests/browser $(ARGS)

bench:
	@$(SET_UP) bench
	$(BIN)/python -m benchmarks $(ARGS)

lint:
	@$(SET_UP) dev
	$(BIN)/ruff check . $(ARGS)
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
