# The compiler does not list what the assembler includes.
$(BUILD)/filters/lib/report/assets.o: filters/lib/report/page.css filters/lib/report/search.js
