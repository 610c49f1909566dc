# `make` builds; `make run`, `make test`, `make bench` and `make lint` build first if they must.

BIN       := .venv/bin
INSTALLED := .venv/installed
COMPILED  := .venv/compiled
NATIVE    := $(wildcard engine_ext/*.pyx engine_ext/*.pxd engine_ext/*.h)
# A module that has been deleted is as good a reason to compile as a source that has changed.
MISSING   := $(foreach pyx,$(filter %.pyx,$(NATIVE)),$(if $(wildcard $(pyx:.pyx=).*.so),,missing))

export PATH := $(CURDIR)/$(BIN):$(PATH)

.PHONY: build run test test-page web test-web test-cluster test-training bench lint sanitize wheel wine arm book puzzles lessons sounds page-fonts translations screenshots report clean missing
.DELETE_ON_ERROR:

build: $(COMPILED)

$(BIN)/python:
	@python=$$(sh tools/build/find-python.sh $(PYTHON)) && echo "$$python -m venv .venv" && "$$python" -m venv .venv

# CC=false skips the extension here, so that the next rule compiles it once, errors in view.
$(INSTALLED): pyproject.toml setup.py | $(BIN)/python
	CC=false $(BIN)/python -m pip install --quiet --disable-pip-version-check --editable '.[dev]'
	@touch $@

$(COMPILED): $(INSTALLED) $(NATIVE) $(MISSING)
	$(BIN)/python -m tools.build.extension $@
	@$(BIN)/python -m compileall -q game

run: build
	@$(BIN)/blocus

test: build
	MORE_PACKAGES=chromium sh tools/window/with-display.sh $(BIN)/pytest --numprocesses 2 $(ARGS)

test-page: build
	sh tools/window/with-browsers.sh $(BIN)/pytest tests/page $(ARGS)

# The first build fetches Pyodide and a compiler. `ARGS=--serve` then serves the site.
web: $(INSTALLED)
	$(BIN)/python -m tools.web $(ARGS)

test-web: build
	MORE_PACKAGES=chromium sh tools/window/with-display.sh $(BIN)/pytest --numprocesses 2 tests/web $(ARGS)

# Each installs the extra of its name. CC=false keeps pip from compiling the extension again.
test-cluster test-training: test-%: build
	CC=false $(BIN)/python -m pip install --quiet --disable-pip-version-check --editable '.[$*]'
	$(BIN)/pytest tests/extras/test_$*.py $(ARGS)

bench: build
	@$(BIN)/blocus bench $(ARGS)
	@sh tools/window/with-display.sh $(BIN)/python -m tools.measure.window
	@$(BIN)/python -m tools.measure.library --games 2500 --plies 100

lint: $(INSTALLED)
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/cython-lint engine_ext/*.pyx engine_ext/*.pxd
	DENO_NO_UPDATE_CHECK=1 $(BIN)/deno lint --quiet
	DENO_NO_UPDATE_CHECK=1 $(BIN)/deno fmt --quiet --check
	$(BIN)/mypy
	$(BIN)/lint-imports

sanitize: $(INSTALLED)
	sh tools/build/sanitize.sh

wheel:
	sh tools/build/check-wheel.sh $(PYTHON)

wine:
	sh tools/window/with-display.sh sh tools/build/wine.sh $(ARGS)

arm: $(INSTALLED)
	sh tools/build/arm.sh $(ARGS)

book: build
	$(BIN)/python -m tools.assets.book

puzzles: build
	$(BIN)/python -m tools.assets.puzzles blocus
	$(BIN)/python -m tools.assets.puzzles abalone

lessons: build
	$(BIN)/python -m tools.assets.lessons blocus
	$(BIN)/python -m tools.assets.lessons abalone

sounds: $(INSTALLED)
	$(BIN)/python -m tools.assets.sounds

page-fonts: $(INSTALLED)
	$(BIN)/python -m tools.assets.page_fonts

translations: $(INSTALLED)
	$(BIN)/python -m tools.assets.translations

report: $(INSTALLED)
	$(BIN)/python -m tools.assets.report

screenshots: build
	sh tools/window/with-display.sh $(BIN)/python -m tools.assets.screenshots

clean:
	rm -rf build dist *.egg-info engine_ext/*.so $(COMPILED)
