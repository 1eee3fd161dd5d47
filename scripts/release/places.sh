# shellcheck shell=bash disable=SC2034,SC2153 # make sets PREFIX; install and uninstall use these
# Where an installation is. Not every shell expands the ~ in `make install PREFIX=~/.local`.
prefix=${DESTDIR:-}${PREFIX/#\~\//$HOME/}
# Lists what was installed, relative to the prefix, so that nothing else is ever removed.
manifest=$prefix/lib/kindred/installed-files
