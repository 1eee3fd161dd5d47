// A table that waits in memory until all input has been checked.
#pragma once

#include "base/unique_names.h"
#include "tsv/writer.h"

// Starts as {0}.
typedef struct {
    Buffer *pieces; // of text, before `text`
    size_t piece_count, piece_capacity;
    Buffer text;
    Buffer list; // the first cell of the rows that draft_entry() adds
    size_t rows;
} Draft;

// Adds a cell of valid UTF-8, then `end`: a tab, or a line feed that ends the row.
void draft_cell(Draft *draft, Text cell, char end);

// Faster: a row of cells that are padded, as names and lines are (base/padded.h). One at least.
void draft_row(Draft *draft, const Text *cells, size_t count);

// Rows of `list item`.
void draft_list(Draft *draft, Text list);
void draft_entry(Draft *draft, Text item);

// Moves the rows of `part`, which was drafted on another thread, to the end.
void draft_append(Draft *draft, Draft *part);

// Writes the rows under this header, or under none if it is NULL, and frees the draft.
void draft_publish(Draft *draft, Writer *out, const char *header);

// The name, in normal form and apart from those before it, of a list with this title.
Text list_name(UniqueNames *taken, Text title);
