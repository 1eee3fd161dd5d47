// An input in pieces that end where rows do.
#pragma once

#include "tsv/dialect.h"
#include "tsv/source.h"

// Readable bytes after a piece, for loads of a fixed width.
enum { BLOCK_PADDING = 128 };

typedef struct {
    const char *file; // for messages
    Source *source;
    Buffer unread;
    bool at_end, ends_inside_line;
} Feed;

Feed feed_open(const char *path, const char *encoding);
void feed_close(Feed *feed);
// The first whole lines, which stay unread: about 256 KB, and at least three.
Text feed_head(Feed *feed);
// Replaces the text with the next whole rows, or none at the end. False if a line is too long.
bool feed_rows(Feed *feed, const Dialect *dialect, Buffer *text);

// Fails with the message, and the line, unless the text is UTF-8.
void require_utf8_lines(const char *file, size_t lines_before, Text text, const char *message);
