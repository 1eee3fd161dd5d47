# Wherever the main job has labels, the paper's figures follow its report.
include datasets/figures.mk

ifeq ($(DATASET)$(if $(LABELS),,$(EVENTS)),)
figures: $(FIGURES)/musicstrands/map.svg
.PRECIOUS: $(FIGURES)/musicstrands/map.svg
$(FIGURES)/musicstrands/map.svg: $(FIGURES)/index.html datasets/musicstrands.sh
	PATH="$(abspath $(BIN)):$$PATH" bash datasets/musicstrands.sh $(PIPELINE) $(MAIN_EVENTS) \
		$(FIGURES) $(MAIN_OPTIONS)
endif
