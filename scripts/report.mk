# The page's script and style sheets: what make must know of them, and their linters.
PAGE_SCRIPT := filters/report/web

# The compiler does not list what the assembler includes.
$(BUILD)/filters/report/assets.o: $(wildcard $(PAGE_SCRIPT)/*.css $(PAGE_SCRIPT)/*.js)

.PHONY: lint-js lint-browser
lint: lint-js lint-browser

node_modules/.package-lock.json: package-lock.json
	npm ci --no-audit --no-fund

lint-js: export PATH := $(CURDIR)/node_modules/.bin:$(PATH)
lint-js: node_modules/.package-lock.json
	prettier --check $(PAGE_SCRIPT)/*.js eslint.config.js
	eslint $(PAGE_SCRIPT) eslint.config.js
	tsc --project $(PAGE_SCRIPT)

lint-browser: export PATH := $(abspath $(LINT_TOOLS))/bin:$(PATH)
lint-browser: $(LINT_TOOLS)/bin/mypy
	cd tests/browser && ruff check . && ruff format --check . && mypy .
