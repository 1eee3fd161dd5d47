// The first rows of a file, but for blank ones and remarks. Each is split when first asked for.
#pragma once

#include "base/names.h"
#include "tsv/schema.h"

// Enough to judge by, and few enough to cost no time.
enum { SAMPLE_ROWS = 1000 };

typedef struct {
    Cells cells;
    Text text;   // with its line end
    size_t line; // from 1
    size_t remarks_before;
} HeadRow;

// Starts as {file, text, is_whole, dialect}.
typedef struct {
    const char *file;
    Text text;
    bool is_whole; // the file has no more
    const Dialect *dialect;
    size_t first_line; // of the table itself, for messages
    Cells header;      // may have no cells
    size_t passed;     // rows that are known to be a title or the header

    HeadRow **rows;
    size_t count, capacity;
    size_t bytes_split, lines_split, remarks;
    Cells latest;
    Buffer unquoted;
} Head;

// A row after those that were passed, or NULL beyond the last.
const HeadRow *head_row(Head *head, size_t index);
// The same row's cell in this column; empty if there is none.
Text head_cell(Head *head, size_t index, size_t column);
// How many rows there are, up to `most`.
size_t head_rows(Head *head, size_t most);
// How many make a few thousand cells.
size_t head_sample(Head *head);
// The different values that the first rows have in these columns together.
Names *head_values(Head *head, RoleColumns field, size_t rows);
size_t count_values(Head *head, RoleColumns field, size_t rows);
// Has the reader start at this row, or after the head if there is none.
void start_data_at(Schema *schema, Head *head, size_t index);
void head_free(Head *head);

// One odd row must not turn a guess about a column.
static inline bool is_nearly_all(size_t part, size_t whole)
{
    return 20 * part >= 19 * whole;
}
