# make bench [ONLY='NAME...'] [ROWS=PATTERN] [RUNS=3] [PYTHON=python3], where NAME is that of a bench_NAME.py.
PYTHON ?= python3
RUNS ?= 3

.PHONY: bench
bench: all
	@KINDRED_OUT="$(abspath $(OUT))" $(PYTHON) tests/bench/run.py --runs $(RUNS) --rows '$(ROWS)' $(ONLY)
