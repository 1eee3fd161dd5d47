include datasets/figures.mk

sample-figures: $(FIGURES)/genres/index.html
$(FIGURES)/genres/index.html: $(SAMPLES)/tracks/.made $(DRAWING)
	$(BIN)/kin-genres $(addprefix $(SAMPLES)/tracks/,attributes.tsv audio.tsv genres.tsv) \
		$(SYNTHETIC) -o $(@D)
