# The page's script and style sheets: what make must know of them, and their linters.
PAGE_SCRIPT := filters/report/web

PAGE_MODULES := $(wildcard $(PAGE_SCRIPT)/*.js)
PAGE_STYLES := $(wildcard $(PAGE_SCRIPT)/page.css $(filter-out %/page.css %/print.css, \
	$(wildcard $(PAGE_SCRIPT)/*.css)) $(PAGE_SCRIPT)/print.css)

# C11 has no #embed, so the files become the arrays that report/page.c declares.
as_array = { echo 'const char $1[] = {'; od -An -v -tx1 | sed "s/[0-9a-f]\{2\}/'\\\\x&',/g"; echo '0};'; }

# Each module comes after those that it imports, and loses its import lines.
$(BUILD)/filters/report/web.o: $(PAGE_MODULES) $(PAGE_STYLES) scripts/report.mk
	@mkdir -p $(@D)
	@awk -F '"' 'FNR == 1 { print FILENAME, FILENAME } \
		/from "\.\/.*";$$/ { print "$(PAGE_SCRIPT)" substr($$2, 2), FILENAME }' $(PAGE_MODULES) | \
		tsort >$@.order
	@{ cat $(PAGE_STYLES) | $(call as_array,page_style); \
		awk '/^import /, /;/ { next } { print }' $$(cat $@.order) | $(call as_array,page_script); } | \
		$(CC) -x c -c -o $@ -

$(BUILD)/filters/report.a: $(BUILD)/filters/report/web.o

.PHONY: lint-js
lint: lint-js

node_modules/.package-lock.json: package-lock.json
	npm ci --no-audit --no-fund

lint-js: export PATH := $(CURDIR)/node_modules/.bin:$(PATH)
lint-js: node_modules/.package-lock.json
	prettier --check $(PAGE_SCRIPT)/*.js eslint.config.js
	eslint $(PAGE_SCRIPT) eslint.config.js
	tsc --project $(PAGE_SCRIPT)
