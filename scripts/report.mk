# The compiler does not list what the assembler includes.
$(BUILD)/filters/lib/report/assets.o: $(wildcard filters/lib/report/style/* filters/lib/report/script/*)
