// The first rows of a file, but for blank ones. Each is split once, when it is first asked for.
#pragma once

#include "tsv/dialect.h"

typedef struct {
    Cells cells;
    Text text;   // with its line end
    size_t line; // from 1
} HeadRow;

// Starts as {file, text, is_whole, dialect}.
typedef struct {
    const char *file;
    Text text;
    bool is_whole; // the file has no more
    const Dialect *dialect;
    size_t first_line; // of the table itself, for messages
    size_t passed;     // rows that are known to be a title or the header

    HeadRow **rows;
    size_t count, capacity;
    size_t bytes_split, lines_split;
    Cells latest;
    Buffer unquoted;
} Head;

// A row after those that were passed, or NULL beyond the last.
const HeadRow *head_row(Head *head, size_t index);
// The same row's cell in this column; empty if there is none.
Text head_cell(Head *head, size_t index, size_t column);
void head_free(Head *head);
