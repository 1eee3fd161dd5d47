# `make figures`: the main job into figures/, and each other analysis' sample into figures/NAME/.
#
#   make figures                                     the synthetic samples
#   make figures EVENTS=... LABELS=... OPTIONS=...   the user's files; PIPELINE=kin-ratings for ratings
#   make figures DATASET=...                         datasets/recipes/NAME.sh, which calls the line above

FIGURES ?= figures
SAMPLES := $(BUILD)/sample
DRAWING := $(PROGRAMS) $(wildcard pipelines/* plots/*)
SYNTHETIC := --caption 'Synthetic sample'
PIPELINE ?= kin-playlists

quoted = '$(subst ','\'',$1)'

.PHONY: figures samples settings-changed

samples: $(patsubst datasets/sample/%.c,$(SAMPLES)/%/.made,$(wildcard datasets/sample/*.c))

$(SAMPLES)/%/.made: $(BUILD)/datasets/sample/%
	@mkdir -p $(@D)
	@$< $(@D)
	@touch $@

ifdef DATASET
DATA ?= $(BUILD)/data
RECIPES := $(filter-out common,$(basename $(notdir $(wildcard datasets/recipes/*.sh))))
ifneq ($(words $(DATASET)) $(filter-out $(RECIPES),$(DATASET)),1 )
$(error DATASET is one of: $(RECIPES))
endif

# Run in a dry run too, the recipe would download; so it is not marked as a call of make.
RECIPE_MAKE := $(MAKE)
figures: $(PROGRAMS)
	@PATH="$(abspath $(BIN)):$$PATH" MAKE="$(RECIPE_MAKE)" \
		bash datasets/recipes/$(DATASET).sh $(call quoted,$(DATA)/$(DATASET))

else
ifeq ($(EVENTS)$(LABELS),)
MAIN_EVENTS := $(SAMPLES)/playlists/playlists.tsv
MAIN_OPTIONS := $(SYNTHETIC) $(OPTIONS)
MAIN_ARGUMENTS := $(MAIN_EVENTS) $(SAMPLES)/playlists/genres.tsv $(MAIN_OPTIONS)
figures: $(patsubst %,$(FIGURES)/%/index.html,authors style genres tunes)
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
.PRECIOUS: $(FIGURES)/index.html $(FIGURES)/musicstrands/map.svg
figures: $(FIGURES)/index.html
$(FIGURES)/index.html: $(DRAWING)
	$(if $(LABELS),$(if $(EVENTS),,$(error LABELS needs EVENTS=FILE too)))
	$(BIN)/$(PIPELINE) $(MAIN_ARGUMENTS) -o $(@D)
	@printf '%s\n' $(call quoted,$(MAIN_SETTINGS)) >$(@D)/.settings

# Wherever the main job has labels, the paper's figures follow its report.
figures: $(if $(if $(LABELS),,$(EVENTS)),,$(FIGURES)/musicstrands/map.svg)
$(FIGURES)/musicstrands/map.svg: $(FIGURES)/index.html datasets/musicstrands.sh
	PATH="$(abspath $(BIN)):$$PATH" bash datasets/musicstrands.sh $(PIPELINE) $(MAIN_EVENTS) \
		$(FIGURES) $(MAIN_OPTIONS)
endif

$(FIGURES)/authors/index.html $(FIGURES)/style/index.html: $(SAMPLES)/songs/.made $(DRAWING)
	$(BIN)/kin-$(notdir $(@D)) $(<D)/notes.tsv $(<D)/writers.tsv \
		--item 'Disputed 1' --item 'Disputed 2' $(SYNTHETIC) -o $(@D)

$(FIGURES)/genres/index.html: $(SAMPLES)/tracks/.made $(DRAWING)
	$(BIN)/kin-genres $(<D)/attributes.tsv $(<D)/audio.tsv $(<D)/genres.tsv $(SYNTHETIC) -o $(@D)

$(FIGURES)/tunes/index.html: $(SAMPLES)/tunes/.made $(DRAWING)
	$(BIN)/kin-tunes $(<D)/tunes.abc --popularity $(<D)/popularity.tsv \
		--item 'The Mossy Gate' --item 'The Copper Kettle' --item 'The Foggy Weir' \
		$(SYNTHETIC) -o $(@D)
