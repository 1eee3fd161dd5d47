// How the text of a table divides into rows and cells.
#pragma once

#include "base/text.h"

#define BOM "\ufeff"

// A quote that is not closed within this many bytes is text.
enum { MAX_QUOTED_BYTES = 1 << 20 };

typedef struct {
    char separator;
    size_t separator_length; // 2 where it is doubled, as in MovieLens's ::
    size_t width;            // cells in a row; 0 where each line is a row of any width
    bool takes_backslashes;  // \" is a quote in a row that makes no sense by the rules of CSV
} Dialect;

// The cells of one row.
typedef struct {
    Text *cells;
    size_t count, capacity;
    size_t lines;       // that the row takes up
    bool has_crossing;  // a quoted cell holds a separator or a line break
    bool has_stray;     // a cell starts with a quote, but is no quoted cell
    bool swallows_rows; // a quoted cell holds lines that would be complete rows by themselves
} Cells;

static inline bool is_line_end(char byte)
{
    return byte == '\n' || byte == '\r';
}

const char *line_end(const char *at, const char *end);
// Steps over the LF, CRLF or CR at `at`.
const char *next_line(const char *at, const char *end);

// Splits the row at `at` into trimmed cells, and returns where the next row starts. Quoted cells
// are unquoted onto the end of `unquoted`, which needs room for the text up to `end`.
const char *split_row(const Dialect *dialect, const char *at, const char *end, Cells *row,
                      Buffer *unquoted);
// The same by one rule for quotes, where split_row() takes the rule that gives the table's width.
typedef enum { QUOTES_WITHIN_CELLS, QUOTES_OF_CSV, QUOTES_WITH_BACKSLASHES } Quoting;
const char *split_row_by(const Dialect *dialect, Quoting quoting, const char *at, const char *end,
                         Cells *row, Buffer *unquoted);
// Programs that write commas or semicolons quote as CSV does. With tabs, most write names bare.
static inline bool quotes_are_usual(const Dialect *dialect)
{
    return dialect->separator == ',' || dialect->separator == ';';
}
// The number of cells up to the last one that is not empty.
size_t filled_width(const Cells *row);

// A line such as `# one show is missing`, `-----` or `(3 rows)`, which cannot be a row.
bool is_remark(const Dialect *dialect, const Cells *row);
#define REMARKS "left out: %zu line%s of remarks"

// The length of the whole rows in a text that starts with a row and may stop anywhere.
size_t whole_rows(const Dialect *dialect, Text text);
