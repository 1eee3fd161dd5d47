# make figures DATASET=NAME [FROM=FOLDER|ARCHIVE] runs datasets/recipes/NAME.sh (docs/import.md).
include datasets/figures.mk

DATA ?= $(BUILD)/data
RECIPES := $(filter-out common,$(basename $(notdir $(wildcard datasets/recipes/*.sh))))
YES_CONVERTER := $(BUILD)/datasets/recipes/yes

$(YES_CONVERTER): %: %.o $(LIBRARY)
	@$(LINK)

test: $(YES_CONVERTER)

ifdef DATASET
ifneq ($(words $(DATASET)) $(filter-out $(RECIPES),$(DATASET)),1 )
$(error DATASET is one of: $(RECIPES))
endif

# Run in a dry run too, the recipe would download; so it is not marked as a call of make.
RECIPE_MAKE := $(MAKE)
figures: $(PROGRAMS) $(YES_CONVERTER)
	@PATH="$(abspath $(BIN)):$$PATH" MAKE="$(RECIPE_MAKE)" YES_CONVERTER="$(YES_CONVERTER)" \
		bash datasets/recipes/$(DATASET).sh $(call quoted,$(DATA)/$(DATASET))
endif
