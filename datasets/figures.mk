# `make figures`: the main job into figures/, and each other analysis' sample into figures/NAME/.
#
#   make figures                                     the synthetic samples
#   make figures EVENTS=... LABELS=... OPTIONS=...   the user's files; PIPELINE=kin-ratings for ratings
#   make figures DATASET=...                         a recipe, which calls the line above
#
# Another analysis includes this file, and adds:
#
#   sample-figures: $(FIGURES)/NAME/index.html
#   $(FIGURES)/NAME/index.html: $(SAMPLES)/NAME/.made $(DRAWING)
#   	$(BIN)/kin-NAME $(SAMPLES)/NAME/notes.tsv $(SYNTHETIC) -o $(@D)
ifndef FIGURES_INCLUDED
FIGURES_INCLUDED := yes

FIGURES ?= figures
SAMPLES := $(BUILD)/sample
DRAWING := $(PROGRAMS) $(wildcard pipelines/* plots/*)
SYNTHETIC := --caption 'Synthetic sample'
PIPELINE ?= kin-playlists

quoted = '$(subst ','\'',$1)'

.PHONY: figures sample-figures samples settings-changed

samples: $(patsubst datasets/sample/%.c,$(SAMPLES)/%/.made,$(wildcard datasets/sample/*.c))

$(SAMPLES)/%/.made: $(BUILD)/datasets/sample/%
	@mkdir -p $(@D)
	@$< $(@D)
	@touch $@

ifndef DATASET

ifeq ($(EVENTS)$(LABELS),)
MAIN_EVENTS := $(SAMPLES)/playlists/playlists.tsv
MAIN_OPTIONS := $(SYNTHETIC) $(OPTIONS)
MAIN_ARGUMENTS := $(MAIN_EVENTS) $(SAMPLES)/playlists/genres.tsv $(MAIN_OPTIONS)
figures: sample-figures
$(FIGURES)/index.html: $(SAMPLES)/playlists/.made
else
MAIN_EVENTS := $(call quoted,$(EVENTS))
MAIN_OPTIONS := $(OPTIONS)
MAIN_ARGUMENTS := $(MAIN_EVENTS) $(if $(LABELS),$(call quoted,$(LABELS))) $(MAIN_OPTIONS)
# Make cannot have every file name as a prerequisite, so checksums are part of the settings.
INPUT_STATE := $(shell for word in $(MAIN_ARGUMENTS); do [ ! -f "$$word" ] || cksum <"$$word"; done)
endif

MAIN_SETTINGS := $(strip $(PIPELINE) $(MAIN_ARGUMENTS) $(INPUT_STATE))
ifneq ($(MAIN_SETTINGS),$(strip $(file <$(FIGURES)/.settings)))
$(FIGURES)/index.html: settings-changed
endif

# A failed run leaves the last report as it was, and so must make.
.PRECIOUS: $(FIGURES)/index.html
figures: $(FIGURES)/index.html
$(FIGURES)/index.html: $(DRAWING)
	$(if $(LABELS),$(if $(EVENTS),,$(error LABELS needs EVENTS=FILE too)))
	$(BIN)/$(PIPELINE) $(MAIN_ARGUMENTS) -o $(@D)
	@printf '%s\n' $(call quoted,$(MAIN_SETTINGS)) >$(@D)/.settings

endif
endif
