// How the text of a table divides into rows and cells. Private to this folder.
#pragma once

#include "base/text.h"

#define BOM "\ufeff"

// A quote that is not closed within this many bytes is text.
enum { MAX_QUOTED_BYTES = 1 << 20 };

typedef struct {
    const char *separator; // a tab, ",", ";" or "::"
    size_t separator_length;
    size_t width; // cells in a row
} Dialect;

// The cells of one row.
typedef struct {
    Text *cells;
    size_t count, capacity;
    size_t lines;       // that the row takes up
    bool swallows_rows; // a quoted cell holds lines that would be complete rows by themselves
} Cells;

static inline bool is_line_end(char byte)
{
    return byte == '\n' || byte == '\r';
}

const char *line_end(const char *at, const char *end);
// Steps over the LF, CRLF or CR at `at`.
const char *next_line(const char *at, const char *end);
// The first quote after `opening` that is not doubled, or NULL.
const char *closing_quote(const char *opening, const char *end);

// Splits the row at `at` into trimmed cells, and returns where the next row starts. Quoted cells
// are unquoted onto the end of `unquoted`, which needs room for the text up to `end`.
const char *split_row(const Dialect *dialect, const char *at, const char *end, Cells *row,
                      Buffer *unquoted);
// The number of cells up to the last one that is not empty.
size_t filled_width(const Cells *row);

// The length of the whole rows in a text that starts with a row and may stop anywhere.
size_t whole_rows(const Dialect *dialect, Text text);

// The dialect that fits the first rows of a table best.
Dialect find_dialect(Text head);
