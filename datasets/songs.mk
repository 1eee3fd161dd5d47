include datasets/figures.mk

SONGS := $(SAMPLES)/songs/notes.tsv $(SAMPLES)/songs/writers.tsv \
	--item 'Disputed 1' --item 'Disputed 2'

sample-figures: $(FIGURES)/authors/index.html $(FIGURES)/style/index.html
$(FIGURES)/authors/index.html $(FIGURES)/style/index.html: $(SAMPLES)/songs/.made $(DRAWING)
	$(BIN)/kin-$(notdir $(@D)) $(SONGS) $(SYNTHETIC) -o $(@D)
