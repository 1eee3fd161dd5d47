# make lint, or one of lint-format, lint-tidy, lint-shell and lint-python.
C_FILES = $(filter-out $(LEFT_OUT),$(shell find filters datasets tests -name '*.[ch]' -o -name '*.cc'))
SHELL_FILES = $(shell grep -rlE '^\#!.*(bash|/sh)' .ci scripts pipelines datasets tests) \
	$(shell find scripts pipelines datasets tests -name '*.sh' -o -name '*.bash' -o -name '*.bats')
LINT_TOOLS := $(BUILD)/lint-tools

.PHONY: lint lint-format lint-tidy lint-shell lint-python
lint: lint-format lint-tidy lint-shell lint-python

lint-format:
	@clang-format --dry-run --Werror $(C_FILES)

lint-tidy:
	@printf '%s\n' $(filter %.c,$(C_FILES)) | xargs -P "$$(nproc)" -I {} \
		clang-tidy --quiet {} -- $(subst ",\",$(subst ',,$(LANGUAGE))) $(INCLUDES) \
		-fno-caret-diagnostics
	@clang-tidy --quiet $(filter %.cc,$(C_FILES)) -- $(CXX_LANGUAGE) -fno-caret-diagnostics

lint-shell:
	@shellcheck --external-sources --source-path=SCRIPTDIR $(sort $(SHELL_FILES))

# mypy needs the benchmarks' own packages, for their types.
$(LINT_TOOLS)/bin/mypy: tests/bench/environment.yml
	micromamba create --yes --quiet --prefix $(abspath $(LINT_TOOLS)) --file $<
	@touch $@

lint-python: export PATH := $(abspath $(LINT_TOOLS))/bin:$(PATH)
lint-python: $(LINT_TOOLS)/bin/mypy
	cd tests/bench && ruff check . && ruff format --check . && mypy .
	cd tests/browser && ruff check . && ruff format --check . && mypy .
