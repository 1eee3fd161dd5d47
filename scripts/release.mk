# make install | uninstall [PREFIX=/usr/local] [DESTDIR=], make man, make dist
PREFIX ?= /usr/local

.PHONY: install uninstall man dist

# Through the environment, a folder's name may hold any character.
install uninstall: export PREFIX := $(PREFIX)

install: all
	@scripts/release/install $(PROGRAMS)

uninstall:
	@scripts/release/install

man: all
	@scripts/release/man-pages $(BUILD)/man $(PROGRAMS)

dist:
	git archive --prefix=kindred-$(VERSION)/ -o kindred-$(VERSION).tar.gz HEAD
	@git diff --quiet HEAD || echo "The archive holds the last commit, not your changes since." >&2
