// Which separator a table has, and how wide it is.
#pragma once

#include "tsv/dialect.h"

// Whether the first line is a header that Kindred writes, between tabs. Such a table is read
// exactly: no other separator, no title, no row of totals.
bool starts_with_own_header(Text head);

// The dialect that fits the first rows best. `typed` is the user's separator, or NULL.
Dialect find_dialect(Text head, const char *typed, bool is_own);
