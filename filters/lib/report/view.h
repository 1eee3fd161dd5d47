// The rows of a table that a line of the outline asks for.
#pragma once

#include "report/outline.h"
#include "tables/sheet.h"

typedef struct {
    Sheet sheet;
    size_t *rows; // those that meet `where`, in the order of `sort`
    size_t count;
} View;

// Without rows if the file is NULL, missing or empty.
Sheet read_optional_sheet(const char *path);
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

// The decimals that show a column well in these rows, or AS_TEXT if it is not one of numbers.
enum { AS_TEXT = -1 };
int column_decimals(const Sheet *sheet, size_t column, const size_t *rows, size_t count);
// A new string.
char *shown_cell(const Sheet *sheet, size_t row, size_t column, int decimals);
