include datasets/figures.mk

sample-figures: $(FIGURES)/tunes/index.html
$(FIGURES)/tunes/index.html: $(SAMPLES)/tunes/.made $(DRAWING)
	$(BIN)/kin-tunes $(SAMPLES)/tunes/tunes.abc --popularity $(SAMPLES)/tunes/popularity.tsv \
		--item 'The Mossy Gate' --item 'The Copper Kettle' --item 'The Foggy Weir' \
		$(SYNTHETIC) -o $(@D)
