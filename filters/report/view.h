// The rows of a table that a line of the outline asks for.
#pragma once

#include "report/outline.h"
#include "tables/sheet.h"

typedef struct {
    const Sheet *sheet;
    size_t *rows; // those that meet `where`, in the order of `sort`
    size_t count;
} View;

// Whether the file is there and holds anything. The path may be NULL.
bool has_contents(const char *path);
// Without rows if the file has no contents. It is read once, and kept until the program ends.
const Sheet *shared_sheet(const char *path);
// Only the rows that have one of these names in the line's `by` column, or else in the first.
Sheet read_rows_of(const Line *line, const Names *names);

View view_of(const Sheet *sheet, const Line *line);
View view_open(const Line *line);
void view_close(View *view);

// That there is no such column is an error at the line.
size_t view_column(const View *view, const Line *line, Text name);
// NAN if the cell holds no number.
double cell_value(const Sheet *sheet, size_t row, size_t column);

// COLUMN, one of = != < <= > >=, and a text or number.
typedef struct {
    size_t column; // NO_COLUMN if the table has no such column, and then no row meets it
    Text name, wanted;
    bool if_less, if_equal, if_greater;
} Condition;

Condition parse_condition(const Sheet *sheet, const Line *line, const char *text);
bool row_meets(const Sheet *sheet, size_t row, const Condition *condition);

// A column to show. Its title is the outline's, or the table's own.
typedef struct {
    size_t index;
    char *title;
    int decimals;
    bool has_bar;
    double full; // the value of a whole bar
} Column;

enum { MOST_COLUMNS = 40 };

typedef struct {
    Column at[MOST_COLUMNS];
    size_t count;
} Columns;

// Those that the line names, or all but `hidden`.
Columns choose_columns(const View *view, const Line *line, size_t hidden);
void columns_free(Columns *columns);
// "item", "category" or "text", by which the script knows what a cell links to.
const char *text_kind(const char *column_name);

// The decimals that show a column well in these rows, or AS_TEXT if it is not one of numbers.
enum { AS_TEXT = -1 };
int column_decimals(const View *view, const Line *line, size_t column);
// A new string.
char *shown_cell(const Sheet *sheet, size_t row, size_t column, int decimals);
