# make fuzz [FUZZ_SECONDS=600] [ONLY='TARGET...'], with clang. See docs/architecture.md.
FUZZ_SECONDS ?= 600
# 0 runs only the seeds.
FUZZ_RUNS ?= -1

# Each target but `values` runs these filters on the command lines and files that it makes up.
FUZZ_TARGETS := values tables import music models report
FUZZED_tables := cooccur affinity centrality join select
FUZZED_import := import
FUZZED_music := abc chords bag
FUZZED_models := predict score fit
FUZZED_report := report

SANITIZERS := -O1 -g -fsanitize=address,undefined,float-cast-overflow -fno-sanitize-recover=all
# The product is compiled by the usual rules, in a build of its own.
FUZZ_BUILD := OUT=build/fuzz CC=clang HAVE_AUDIO= \
	CFLAGS='$(SANITIZERS) -fsanitize=fuzzer-no-link -fno-openmp -w -include tests/fuzz/globals.h'

.PHONY: fuzz
fuzz:
	@$(MAKE) --no-print-directory --keep-going $(FUZZ_BUILD) \
		$(addprefix fuzz-,$(or $(ONLY),$(FUZZ_TARGETS)))

FUZZ := $(BUILD)/tests/fuzz
.PRECIOUS: $(FUZZ)/%.o $(FUZZ)/kin-%.filter $(OUT)/%-fuzzer
WRAPPED = $(shell grep '^WRAP' tests/fuzz/process.c | cut -d , -f 2)
FUZZ_LINK = $(CC) $(SANITIZERS) -fsanitize=fuzzer -fsanitize-link-c++-runtime -o $@ $^ \
	$(WRAPPED:%=-Wl,--wrap=%) $(LIBS)

$(FUZZ)/%.o: override CFLAGS = $(SANITIZERS) -fno-openmp

vpath kin-%.c $(dir $(MAINS))
$(FUZZ)/kin-%.filter: kin-%.c tests/fuzz/offer.h
	@mkdir -p $(@D)
	@$(COMPILE) $(INCLUDES) -DFILTER='"kin-$*"' -include tests/fuzz/offer.h -MMD -MP -c -o $@ $<

$(OUT)/values-fuzzer: $(FUZZ)/values.o $(FUZZ)/process.o $(LIBRARY)
	@$(FUZZ_LINK)

.SECONDEXPANSION:
$(OUT)/%-fuzzer: $$(foreach name,$$(FUZZED_$$*),$(FUZZ)/kin-$$(name).filter) $(FUZZ)/commands.o \
		$(FUZZ)/process.o $(LIBRARY)
	@$(FUZZ_LINK)

# What is left at a run's end is freed by process.c, so there are no leaks to look for.
# Findings need an absolute path, because they come while a filter runs in its own folder.
fuzz-%: $(OUT)/%-fuzzer
	@mkdir -p $(OUT)/corpus/$*
	@echo "Fuzzing $* for $(FUZZ_SECONDS) s; the log is $(OUT)/$*.log"
	@ASAN_OPTIONS=detect_leaks=0:quarantine_size_mb=32 UBSAN_OPTIONS=print_stacktrace=1 $< \
		-max_total_time=$(FUZZ_SECONDS) -runs=$(FUZZ_RUNS) -max_len=2048 -timeout=60 -close_fd_mask=2 \
		-len_control=20 -entropic_scale_per_exec_time=1 -dict=tests/fuzz/words.dict \
		-artifact_prefix="$(abspath $(OUT))/$*-" \
		$(OUT)/corpus/$* tests/fuzz/seeds/$* 2>$(OUT)/$*.log || \
		{ grep -v '^#' $(OUT)/$*.log | tail -n 60; exit 1; }
	@grep -w DONE $(OUT)/$*.log
