// Finds every separator, CR and LF in a text, 64 bytes at a time. Private to this folder.
#pragma once

#include "tsv/dialect.h"

#include <stdint.h>

typedef struct {
    size_t breaks;
    size_t line_feeds;
    bool has_quotes, has_returns;
} Findings;

// Lists their offsets. The text must be followed by 128 zeros, and `breaks` have room for an offset
// for each of all those bytes.
Findings find_breaks(const Dialect *dialect, Text text, int32_t *breaks);
// The same without AVX-512, which find_breaks() uses where it can.
Findings find_breaks_portably(const Dialect *dialect, Text text, int32_t *breaks);
