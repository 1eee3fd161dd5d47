// Which separator a table has, and how wide it is.
#pragma once

#include "tsv/dialect.h"

// Whether the first line is a header that Kindred writes, between tabs. Such a table is read
// exactly: no other separator, no title, no row of totals.
bool starts_with_own_header(Text head);

// The separator that a first line `sep=;` states, as Excel has it; or NUL.
char stated_separator(Text head);

// The dialect that fits the first rows best. `typed` is the user's separator, or NULL.
Dialect find_dialect(Text head, const char *typed, bool is_own);
// The same for lines that differ in length; in doubt it fails. Where something else than a
// separator parts their items, it sets *mark to that, for split_cell().
Dialect find_ragged_dialect(const char *file, Text head, const char *typed, const char **mark);
// How many of the lines hold this byte outside quotes.
size_t lines_with(Text lines, char mark);
