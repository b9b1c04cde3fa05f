PYTHON ?= python3
BIN = .venv/bin
export ORT_DISABLE_TELEMETRY = 1
export OPENBLAS_NUM_THREADS = 1

.PHONY: play test quick lint scripts bench models

play:
	@$(PYTHON) play.py $(ARGS)

test: lint
	$(BIN)/pytest -n 2 $(ARGS)

quick: .venv/test.ready
	$(BIN)/ruff check .
	$(BIN)/pytest -n 2 -q -m "not slow" $(ARGS)

lint: .venv/test.ready scripts
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

scripts: .venv/test.ready node_modules/ready
	$(BIN)/python -m tests.page_scripts.check

bench: .venv/test.ready
	$(BIN)/python -m tests.benchmarks.reading $(ARGS)

# PHOTOS is a folder of labelled photos: see models/README.md. Run it again to go on after a stop.
# The C library is told to keep freed memory: asking for it afresh at every step costs a tenth of the time.
models: export GLIBC_TUNABLES = glibc.malloc.mmap_max=0:glibc.malloc.trim_threshold=4000000000:glibc.malloc.hugetlb=1
models: .venv/train.ready
	$(BIN)/python -m dicewise.models.training $(if $(PHOTOS),--photos "$(PHOTOS)") $(ARGS)

$(BIN)/python:
	@$(PYTHON) -c 'import play; play.make_venv()'

.venv/test.ready: pyproject.toml tests/apt-packages.txt | $(BIN)/python
	sh .ci/apt-install tests/apt-packages.txt
	$(BIN)/pip install --quiet --editable '.[test]'
	$(BIN)/pip install --quiet --editable '.[test-drivers]' || { echo "The Pi camera and numpad tests will skip."; [ -z "$$CI" ]; }
	touch $@

node_modules/ready: package-lock.json
	command -v npm >/dev/null || sh .ci/apt-install tests/page_scripts/apt-packages.txt
	@command -v npm >/dev/null || { echo "Checking the page scripts needs Node.js 18.18 or later, with npm."; false; }
	npm ci --no-audit --no-fund --ignore-scripts
	touch $@

.venv/train.ready: pyproject.toml models/training/apt-packages.txt | $(BIN)/python
	sh .ci/apt-install models/training/apt-packages.txt
	$(BIN)/pip install --quiet --editable '.[train]'
	touch $@
