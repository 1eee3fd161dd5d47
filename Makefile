# Kindred. The main targets: all, core, setup, figures, test, bench, fuzz, install, dist, clean.
VERSION := 0.3.0

# Programs find plots/ and pipelines/ beside their own bin/. A second build, such as the
# sanitized one, sets OUT to a folder of its own and gets links to both.
OUT ?= .
BIN := $(patsubst ./%,%,$(OUT)/bin)
BUILD := $(patsubst ./%,%,$(OUT)/build)

CFLAGS ?= -O2 -g
WARNINGS := -Wall -Wextra -Wconversion -Wshadow -Wstrict-prototypes -Wmissing-prototypes -Wvla
LANGUAGE := -std=c11 -D_GNU_SOURCE -DKINDRED_VERSION='"$(VERSION)"' -Ifilters/lib -Ifilters \
	-fopenmp -fno-math-errno -ftree-vectorize
COMPILE = $(CC) $(LANGUAGE) $(WARNINGS) $(CPPFLAGS) $(CFLAGS)

# What can be built depends on what is installed, so `make setup GOAL` installs before it looks.
ifneq ($(filter setup,$(MAKECMDGOALS)),)
$(shell CC='$(CC)' scripts/setup $(firstword $(filter test,$(MAKECMDGOALS)) $(filter core,$(MAKECMDGOALS))) >&2)
ifneq ($(.SHELLSTATUS),0)
$(error some packages are missing)
endif
endif

PKG_CONFIG ?= pkg-config
# flags_or ARGUMENTS, OTHERWISE: not every library comes with a file for pkg-config.
flags_or = $(shell $(PKG_CONFIG) $1 2>/dev/null || echo $2)
if_links = $(shell echo 'int main(void) { return 0; }' | \
	$(CC) -x c - $(LDFLAGS) $1 -o /dev/null 2>/dev/null && echo $1)

BASE := zlib libpcre2-8 libutf8proc
BLAS_CFLAGS := $(call flags_or,--cflags openblas,-I/usr/include/openblas)
# LAPACKE may be part of OpenBLAS, and iconv of the C library. Debian's shared LAPACKE would load
# three more libraries at each start, so its archive comes first.
BLAS_LIBS := $(or $(call if_links,-l:liblapacke.a),$(call if_links,-llapacke)) \
	$(call flags_or,--libs openblas,-lopenblas)
BASE_LIBS := $(BLAS_LIBS) $(call flags_or,--libs $(BASE),-lz -lpcre2-8 -lutf8proc) \
	$(call if_links,-liconv) -lm

# Two programs need more. Where that is missing, each is left out with the files that call it.
AUDIO := sndfile soxr fftw3f
HAVE_AUDIO := $(shell $(PKG_CONFIG) --exists $(AUDIO) 2>/dev/null && echo yes)
ifdef HAVE_AUDIO
EXTRA_CFLAGS := $(shell $(PKG_CONFIG) --cflags $(AUDIO))
EXTRA_LIBS := $(shell $(PKG_CONFIG) --libs $(AUDIO))
else
LEFT_OUT += filters/music/kin-audio.c filters/music/sound/%
MISSING += kin-audio 'libsndfile, soxr and FFTW'
endif

JSON_CFLAGS := $(call flags_or,--cflags simdjson,)
ifneq ($(shell $(CC) $(CPPFLAGS) $(JSON_CFLAGS) -x c++ -E -dM -include simdjson.h /dev/null 2>/dev/null | \
	grep -E 'SIMDJSON_VERSION "?(2\.[2-9]|[3-9]\.|[1-9][0-9])'),)
EXTRA_LIBS += $(call flags_or,--libs simdjson,-lsimdjson) -lstdc++
else
LEFT_OUT += filters/import/kin-import.c %.cc
MISSING += kin-import 'simdjson 2.2 or later, and a C++ compiler'
endif

INCLUDES := $(patsubst -I%,-isystem %,$(BLAS_CFLAGS) $(call flags_or,--cflags $(BASE),) $(EXTRA_CFLAGS))
# Each program loads only the libraries that it calls, so that the small ones start at once.
ONLY_NEEDED := -Xlinker $(if $(filter Darwin,$(shell uname)),-dead_strip_dylibs,--as-needed)
LIBS := $(ONLY_NEEDED) $(BASE_LIBS) $(EXTRA_LIBS)
LINK = $(CC) -fopenmp $(CFLAGS) $(LDFLAGS) -o $@ $^ $(LIBS)

SOURCES := $(filter-out $(LEFT_OUT),$(wildcard filters/*.c filters/*/*.c filters/*/*.cc filters/*/*/*.c))
MAINS := $(filter $(wildcard filters/kin-*.c filters/*/kin-*.c),$(SOURCES))
SUBJECTS := $(sort $(filter-out filters/,$(dir $(MAINS))))
programs_of = $(addprefix $(BIN)/,$(basename $(notdir $1)))
FILTERS := $(call programs_of,$(MAINS))
PIPELINES := $(call programs_of,$(wildcard pipelines/kin-*))
PROGRAMS := $(FILTERS) $(PIPELINES)
CORE := $(call programs_of,$(wildcard filters/kin-* filters/query/kin-* filters/plot/kin-*) kin-musicstrands)
# Seeded generators of the synthetic samples, and the C programs that tests call.
TOOLS := $(patsubst %.c,$(BUILD)/%,$(wildcard datasets/sample/*.c tests/tools/*.c))

.PHONY: all core setup test clean
.DELETE_ON_ERROR:

all: $(PROGRAMS)
	@$(if $(MISSING),printf '%s is left out: it needs %s.\n' $(MISSING) >&2)

core: $(CORE)

$(BUILD)/%.o: %.c Makefile
	@mkdir -p $(@D)
	@echo "CC $<"
	@$(COMPILE) $(INCLUDES) -MMD -MP -c -o $@ $<

# The one file of C++. It goes through the same driver, so that CC alone chooses the compiler.
CXX_LANGUAGE := -std=c++17 -fno-exceptions -Ifilters/lib -Ifilters $(patsubst -I%,-isystem %,$(JSON_CFLAGS))
$(BUILD)/%.o: %.cc Makefile
	@mkdir -p $(@D)
	@echo "CC $<"
	@$(CC) $(CXX_LANGUAGE) $(filter-out %-prototypes,$(WARNINGS)) $(CPPFLAGS) $(CFLAGS) \
		-MMD -MP -c -o $@ $<

# Fused multiply-add, which standard C mode leaves off, for the sparse products.
$(BUILD)/filters/lib/algebra/sparse.o $(BUILD)/filters/learned/suggest/adjacency.o: LANGUAGE += -ffp-contract=fast

# Each folder of filters/ is one archive. A program is linked with its own folder's and with lib's.
archives_of = $(patsubst %/,$(BUILD)/%.a,$(filter-out filters/,$1) filters/lib/)
objects_of = $(patsubst %,$(BUILD)/%.o,$(basename $(filter-out $(MAINS),$(filter $1%,$(SOURCES)))))
LIBRARY := $(call archives_of,$(SUBJECTS))

$(foreach folder,$(SUBJECTS) filters/lib/,$(eval $(BUILD)/$(folder:/=.a): $(call objects_of,$(folder))))
$(LIBRARY):
	@rm -f $@
	@$(AR) qcs $@ $^

$(foreach main,$(MAINS),$(eval \
	$(call programs_of,$(main)): $(BUILD)/$(main:.c=.o) $(call archives_of,$(dir $(main)))))
$(FILTERS): | $(OUT)/plots $(OUT)/pipelines
	@mkdir -p $(@D)
	@$(LINK)

$(TOOLS): %: %.o $(LIBRARY)
	@$(LINK)

$(PIPELINES): $(BIN)/%: pipelines/%
	@mkdir -p $(@D)
	@install -m 755 $< $@

$(OUT)/plots $(OUT)/pipelines:
	@mkdir -p $(OUT)
	@ln -s "$(CURDIR)/$(@F)" $@

setup:
	@:

TESTS ?= tests
test: all $(TOOLS)
	@KINDRED_OUT="$(abspath $(OUT))" bats $(BATS_FLAGS) $(TESTS)

# figures/ stays, since it may hold reports on the user's own data.
clean:
	rm -rf build bin/kin-*

include $(wildcard datasets/*.mk scripts/*.mk tests/*/*.mk)
-include $(shell find $(BUILD)/filters $(BUILD)/datasets $(BUILD)/tests -name '*.d' 2>/dev/null)
