// The lines of a large input that is not a table, read with all threads. They are the same lines
// as lines_next() gives.
#pragma once

#include "base/text.h"

// Whole lines of valid UTF-8, each ended by LF alone.
typedef struct {
    const char *file; // for messages
    size_t number;    // of the line before `rest`
    Text rest;        // NAME_PADDING more bytes may be read
} LineBlock;

typedef struct {
    // Optional: sees the first block before any is parsed.
    void (*preview)(void *context, LineBlock block);
    // Runs in parallel.
    void *(*parse)(const void *context, LineBlock block);
    // Takes what `parse` returned, one at a time and in file order.
    void (*keep)(void *context, void *parsed);
    void *context;
} LineScan;

void scan_lines(const char *path, const char *encoding, LineScan scan);

// False at the end of the block.
bool block_next(LineBlock *block, Text *line);
