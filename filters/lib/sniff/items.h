// Checks what a guess about a file produced.
#pragma once

#include "base/names.h"

// Why these cannot be items, as a new string such as "every item is 'YouTube'"; or NULL. They came
// from so many rows, and 0 allows a single item. The caller adds which option mends it.
char *why_not_items(const Names *items, size_t rows);
// There are bands called NA and None, so such items count, with a word on stderr.
void note_items_like_missing(const Names *items);
