# Kindred. The main targets: all, setup, figures, test, bench, fuzz, install, dist, clean.
VERSION := 0.1.0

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
$(shell CC='$(CC)' scripts/setup $(filter test,$(MAKECMDGOALS)) >&2)
ifneq ($(.SHELLSTATUS),0)
$(error some packages are missing)
endif
endif

PKG_CONFIG ?= pkg-config
LIBRARIES := libisal libpcre2-8 libutf8proc igraph
AUDIO_LIBRARIES := sndfile soxr fftw3f
HAVE_AUDIO := $(shell $(PKG_CONFIG) --exists $(AUDIO_LIBRARIES) 2>/dev/null && echo yes)
PACKAGES := $(LIBRARIES) $(if $(HAVE_AUDIO),$(AUDIO_LIBRARIES))

# These three do not always come with a file for pkg-config, and LAPACKE may be part of OpenBLAS.
flags_or = $(shell $(PKG_CONFIG) $1 2>/dev/null || echo $2)
if_links = $(shell echo 'int main(void) { return 0; }' | \
	$(CC) -x c - $(LDFLAGS) $1 -o /dev/null 2>/dev/null && echo $1)
BLAS_CFLAGS := $(call flags_or,--cflags openblas,-I/usr/include/openblas)
BLAS_LIBS := $(call flags_or,--libs openblas,-lopenblas) $(call if_links,-llapacke)
JSON_CFLAGS := $(call flags_or,--cflags simdjson,)
JSON_LIBS := $(call flags_or,--libs simdjson,-lsimdjson) -lstdc++

# Each program loads only the libraries that it calls, so that the small ones start at once.
ONLY_NEEDED := $(if $(filter Darwin,$(shell uname)),-Xlinker -dead_strip_dylibs,-Xlinker --as-needed)
INCLUDES := $(patsubst -I%,-isystem %,$(BLAS_CFLAGS) $(shell $(PKG_CONFIG) --cflags $(PACKAGES)))
LIBS := $(ONLY_NEEDED) $(BLAS_LIBS) $(JSON_LIBS) $(shell $(PKG_CONFIG) --libs $(PACKAGES)) \
	$(call if_links,-liconv) -lm
LINK = $(CC) -fopenmp $(CFLAGS) $(LDFLAGS) -o $@ $^ $(LIBS)

LEFT_OUT := $(if $(HAVE_AUDIO),,filters/music/kin-audio.c filters/music/sound/%)
SOURCES := $(filter-out $(LEFT_OUT),$(wildcard filters/*.c filters/*/*.c filters/*/*.cc filters/*/*/*.c))
FILTER_SOURCES := $(filter $(wildcard filters/kin-*.c filters/*/kin-*.c),$(SOURCES))
LIBRARY_SOURCES := $(filter-out $(FILTER_SOURCES),$(SOURCES))
LIBRARY := $(BUILD)/libkindred.a
FILTERS := $(addprefix $(BIN)/,$(notdir $(FILTER_SOURCES:.c=)))
PIPELINES := $(patsubst pipelines/%,$(BIN)/%,$(wildcard pipelines/kin-*))
PROGRAMS := $(FILTERS) $(PIPELINES)
# Seeded generators of the synthetic samples, and the C programs that tests call.
TOOLS := $(patsubst %.c,$(BUILD)/%,$(wildcard datasets/sample/*.c tests/tools/*.c))

.PHONY: all setup test clean
.DELETE_ON_ERROR:
.SECONDARY:

all: $(PROGRAMS)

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

$(LIBRARY): $(patsubst %,$(BUILD)/%.o,$(basename $(LIBRARY_SOURCES)))
	@rm -f $@
	@$(AR) qcs $@ $^

$(foreach main,$(FILTER_SOURCES:.c=),$(eval $(BIN)/$(notdir $(main)): $(BUILD)/$(main).o $(LIBRARY)))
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
