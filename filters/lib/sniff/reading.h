// What the user has said about how to read a file. With nothing set, it suits Kindred's own tables.
#pragma once

#include <stdbool.h>
#include <stddef.h>

typedef struct {
    const char *encoding; // NULL for UTF-8
    const char *columns;  // ROLE=COLUMN,... or NULL
    bool header, no_header;
    bool encoding_is_for_labels; // so a message must not advise --encoding for this file
    // For labels alone; NULL or 0 leaves each to the data.
    const char *split; // the mark between the labels in a cell, or "none"
    size_t min_votes, top_categories;
} Reading;
