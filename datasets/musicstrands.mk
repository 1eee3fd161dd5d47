include datasets/figures.mk

sample-figures: $(FIGURES)/musicstrands/map.svg
.PRECIOUS: $(FIGURES)/musicstrands/map.svg
$(FIGURES)/musicstrands/map.svg: $(SAMPLES)/playlists/.made $(DRAWING)
	$(BIN)/kin-musicstrands $(SAMPLES)/playlists/playlists.tsv $(SAMPLES)/playlists/genres.tsv $(@D)
	@echo 'From the synthetic sample, whose artists are invented.' >$(@D)/synthetic.txt
