// The bytes of one input: a file or standard input ("-"), gunzipped, and decoded to UTF-8.
#pragma once

#include "base/text.h"

typedef struct Source Source;

// A NULL encoding means UTF-8. A byte order mark overrules it, and is left out.
Source *source_open(const char *path, const char *encoding);
// Returns less than `size` only at the end. Damaged input is an error.
size_t source_read(Source *source, char *bytes, size_t size);
void source_close(Source *source);

// What messages call this path.
const char *source_name(const char *path);

#define NOT_UTF8                                                                                   \
    "the text is not UTF-8; name its encoding, as in --encoding cp1252 for a Windows file"
#define LINE_TOO_LONG "the line is longer than 16 MB; check that this is a text file"
