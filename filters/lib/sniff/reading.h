// What the user has said about how to read a file. With nothing set, it suits Kindred's own tables.
#pragma once

#include <stdbool.h>

typedef struct {
    const char *encoding; // NULL for UTF-8
    const char *columns;  // ROLE=COLUMN,... or NULL
    bool header, no_header;
    bool encoding_is_for_labels; // so a message must not advise --encoding for this file
} Reading;
