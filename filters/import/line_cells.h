// The cells of a line, where lines differ in length and the separator may be any text.
#pragma once

#include "base/text.h"

// Set `separator`, then `rest` to each line in turn. Free `unquoted.bytes` when done.
typedef struct {
    Text separator, rest;
    Buffer unquoted;
} LineCells;

// Returns where the quoted cell that opens at `quote` ends, or NULL if that quote is just text.
const char *unquote_cell(LineCells *cells, const char *quote);

// Where the next separator or else the line's end is, from `at` on.
static inline const char *find_cell_end(const LineCells *cells, const char *at)
{
    Text separator = cells->separator;
    size_t length = (size_t)(cells->rest.bytes + cells->rest.length - at);
    const char *found = separator.length == 1
                            ? memchr(at, separator.bytes[0], length)
                            : memmem(at, length, separator.bytes, separator.length);
    return found ? found : at + length;
}

// The cell is trimmed and unquoted, and valid until the next call. False at the end of the line.
static inline bool next_line_cell(LineCells *cells, Text *cell)
{
    if (!cells->rest.bytes)
        return false;
    const char *end = cells->rest.bytes + cells->rest.length, *closed = NULL;
    const char *stop = find_cell_end(cells, cells->rest.bytes);
    *cell = text_trim(text_between(cells->rest.bytes, stop));
    if (cell->length && cell->bytes[0] == '"' && (closed = unquote_cell(cells, cell->bytes))) {
        *cell = text_trim(buffer_text(&cells->unquoted));
        stop = closed;
    }
    cells->rest = stop == end ? (Text){0} : text_between(stop + cells->separator.length, end);
    return true;
}

// What separates the cells of these lines. In doubt it fails, and asks for --separator.
const char *guess_cell_separator(Text lines, const char *file);
// How many of the lines hold this mark outside quotes.
size_t lines_with(Text lines, char mark);
