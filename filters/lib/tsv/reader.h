// Reads the rows of a table.
#pragma once

#include "base/messages.h"
#include "base/names.h"

typedef struct Table Table;

// Some consecutive rows. Cells are unquoted, and valid until the next rows are read.
typedef struct {
    const Table *table;
    size_t count;
    size_t stride; // cells per row
    // Cell i lies in the text between the offsets before[i] and after[i]. So where cells have one
    // byte between them, a list of those bytes serves as both.
    const char *text;
    const int32_t *before, *after;
} Rows;

#define NO_COLUMN SIZE_MAX

void table_close(Table *table);
const char *table_file(const Table *table);
size_t table_width(const Table *table);
// A column's name in normal form, ending with a NUL; empty if there is no header.
Text table_header(const Table *table, size_t column);
// The column that fills the role at this index of the layout, or NO_COLUMN.
size_t table_column(const Table *table, size_t role);
// Whether it was the user who gave the role a column.
bool table_column_is_chosen(const Table *table, size_t role);

// What the first rows have in this column: none, one or both of these.
enum { HOLDS_WORDS = 1, HOLDS_NUMBERS = 2 };
unsigned table_contents(const Table *table, size_t column);

// The next rows, or NULL at the end.
const Rows *table_next(Table *table);

// Reads all rows with all threads: `parse` runs in parallel, and `keep` follows it on the same
// thread, for one Rows at a time and in file order. Either may be NULL.
typedef void RowsVisitor(void *context, const Rows *rows);
void table_scan(Table *table, RowsVisitor *parse, RowsVisitor *keep, void *context);

// The cell with any blanks around it. NAME_PADDING bytes can be read after it.
static inline Text cell_untrimmed(const Rows *rows, size_t row, size_t column)
{
    size_t i = row * rows->stride + column;
    return (Text){rows->text + rows->before[i] + 1, (size_t)(rows->after[i] - rows->before[i] - 1)};
}

static inline Text cell_text(const Rows *rows, size_t row, size_t column)
{
    return text_trim(cell_untrimmed(rows, row, column));
}

// Fails with this row's file and line.
PRINTF_LIKE(3) _Noreturn void fail_row(const Rows *rows, size_t row, const char *format, ...);
