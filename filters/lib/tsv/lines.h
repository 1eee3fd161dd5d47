// The lines of an input that is not a table, ended by LF, CRLF or CR, without a byte order mark.
#pragma once

#include "tsv/source.h"

typedef struct {
    const char *file; // for messages
    size_t number;    // of the line last returned
    Source *source;
    Buffer buffer;
    size_t used;
    bool at_end;
} Lines;

Lines lines_open(const char *path, const char *encoding);
// The line stays valid until the next call. Text that is not UTF-8 is an error.
bool lines_next(Lines *lines, Text *line);
void lines_close(Lines *lines);
