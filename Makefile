PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/$(if $(filter Windows_NT,$(OS)),Scripts,bin)
PIP := $(BIN)/python -m pip

.PHONY: run test bench lint

run: $(VENV)/app.installed
	$(BIN)/python -m descent_lab $(ARGS)

test: $(VENV)/dev.installed
	$(BIN)/python -m pytest $(ARGS)

bench: $(VENV)/bench.installed
	$(BIN)/python -m benchmarks $(ARGS)

lint: $(VENV)/dev.installed
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

# On Linux, PyPI's PyTorch brings gigabytes of GPU libraries that the app never uses.
$(VENV)/app.installed: requirements.txt
	@$(PYTHON) -c 'import sys; sys.version_info >= (3, 11) or sys.exit("Descent Lab needs Python 3.11 or newer. Try: make run PYTHON=python3.12")'
	$(PYTHON) -m venv $(VENV)
	$(PIP) install --no-deps --retries 1 --timeout 15 --index-url https://download.pytorch.org/whl/cpu \
		$$(grep '^torch' requirements.txt) || echo "PyTorch's CPU index is out of reach; using PyPI."
	$(PIP) install -r requirements.txt
	touch $@

$(VENV)/%.installed: requirements-%.txt $(VENV)/app.installed
	$(PIP) install -r $<
	touch $@
