// Any table, held as text: for programs that pass cells on without knowing what they mean.
#pragma once

#include "tables/table.h"
#include "tsv/writer.h"

typedef struct {
    const char *file;
    size_t rows, width;
    char **header;
    Buffer text;    // cells in the normal form of names, each followed by a tab
    size_t *starts; // of each row in `text`, and of the end
    size_t capacity;
} Sheet;

// The header of an open table, and no rows yet.
Sheet sheet_for(const Table *table);
void sheet_add_row(Sheet *sheet, const Rows *rows, size_t row);
Sheet read_sheet(const char *path, Reading how, const Layout *layout);
void sheet_free(Sheet *sheet);

Text sheet_row_text(const Sheet *sheet, size_t row);
Text sheet_cell(const Sheet *sheet, size_t row, size_t column);
// Adds a column's cells to the names, and returns a new array of their ids.
uint32_t *sheet_column_ids(const Sheet *sheet, size_t column, Names *names);

// NO_COLUMN if there is none of this name.
size_t sheet_column(const Sheet *sheet, Text name);
// A new set of the column names.
Names *sheet_column_names(const Sheet *sheet);
// The column that identifies rows: the one that the user typed, else `item`, else the first.
size_t sheet_id_column(const Sheet *sheet, const char *typed);

// Whether filters give this name to a column of items, or of categories.
bool holds_items(const char *column_name);
bool holds_categories(const char *column_name);

// Writes every row that `write` chooses to, in order, on all threads.
typedef void SheetRowWriter(const void *context, size_t row, Writer *out);
void write_sheet_rows(Writer *out, const Sheet *sheet, SheetRowWriter *write, const void *context);
// Adds all or the end of a sheet's row, in which a tab follows each cell, to the current row.
void write_cells(Writer *out, Text cells);
