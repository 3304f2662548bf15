PORT ?= 8000
BIN := .venv/bin
# uv takes pip's place once it is in the environment, as it is in CI.
PIP := $(BIN)/python -m $(if $(wildcard $(BIN)/uv),uv pip,pip) install --quiet --constraint constraints.txt
export PIP_DISABLE_PIP_VERSION_CHECK := 1

.PHONY: run test test-slow test-all test-servers lint lock

run: .venv/.installed ## Start the console with the sample agent
	@$(BIN)/evalconsole serve --demo --port $(PORT)

test: .venv/.installed-dev ## Run the quick tests; TESTS="..." passes arguments to pytest
	$(BIN)/pytest --numprocesses 3 --dist loadfile -m 'not slow and not local_model' $(TESTS)

test-all: test test-slow ## Run all the tests

test-slow: test-servers ## Run the tests in a browser, with real servers, speech and the 5 GB local model, and fuzzing
	$(BIN)/pytest --numprocesses 3 --dist loadfile -m 'slow and not local_model'
	$(BIN)/pytest -m local_model

test-servers: .venv/.installed-dev ## Install the real llama.cpp, ADK, LangGraph and other servers, and the speech, that some tests need
	@$(PIP) --editable '.[dev,llama-test,audio]'
	@$(BIN)/python -m tests.servers.install

lint: .venv/.installed-dev ## Style, types, layering and missing migrations
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	$(BIN)/python manage.py makemigrations --check --dry-run --settings tests.settings

lock: ## Pin the newest allowed versions in constraints.txt (needs uv)
	uv pip compile pyproject.toml --all-extras --universal --python-version 3.11 --no-header --no-annotate --quiet --output-file constraints.txt
	sed "s/^onnxruntime==[^ ]*$$/& ; sys_platform != 'darwin'/" constraints.txt > constraints.new # macOS 13 needs an older one
	mv constraints.new constraints.txt

$(BIN)/python:
	@PYTHON="$(PYTHON)" scripts/environment.sh

.venv/.installed: pyproject.toml constraints.txt | $(BIN)/python
	@echo "Installing evalconsole into .venv; the first time takes a minute or two."
	@$(PIP) --editable .
	@touch $@

.venv/.installed-dev: pyproject.toml constraints.txt | $(BIN)/python
	@echo "Installing evalconsole and its test tools into .venv."
	@$(PIP) --editable '.[dev]'
	@touch $@ .venv/.installed
