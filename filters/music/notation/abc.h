// Tune books in ABC 2.1, as collections really write it (docs/notes.md).
#pragma once

#include "music/notation/tune.h"

// A folder stands for the .abc files in it, at any depth. A tune that cannot be read is reported on
// stderr and skipped; a file that holds no tune at all is reported too.
TuneBook read_tune_book(const char *const *paths, size_t count, const char *encoding);
