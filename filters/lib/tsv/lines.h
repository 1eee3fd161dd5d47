// The lines of an input that is not a table, ended by LF, CRLF or CR, without a byte order mark.
// Text that is not UTF-8 is an error.
#pragma once

#include "tsv/feed.h"

// Whole lines, each ended by LF alone.
typedef struct {
    const char *file; // for messages
    size_t number;    // of the line before `rest`
    Text rest;        // BLOCK_PADDING more bytes may be read
} LineBlock;

// False at the end of the block.
bool block_next(LineBlock *block, Text *line);

// One line at a time.
typedef struct {
    const char *file; // for messages
    size_t number;    // of the line last returned
    Feed feed;
    Buffer buffer;
    LineBlock block;
} Lines;

Lines lines_open(const char *path, const char *encoding);
// The line stays valid until the next call.
bool lines_next(Lines *lines, Text *line);
void lines_close(Lines *lines);

// A large input, with all threads.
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
