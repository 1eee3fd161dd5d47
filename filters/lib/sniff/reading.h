// What the user has said about how to read a file. With nothing set, it suits Kindred's own tables.
#pragma once

#include <stdbool.h>
#include <stddef.h>

typedef struct {
    const char *encoding;  // NULL for UTF-8
    const char *columns;   // ROLE=COLUMN,... or NULL
    const char *separator; // NULL to leave it to the file
    bool header, no_header;
    bool encoding_is_for_labels; // so a message must not advise --encoding for this file
    // NULL or 0 leaves each to the data.
    const char *split;                // the mark between the labels or items in a cell, or "none"
    size_t min_votes, top_categories; // for labels alone
} Reading;
