// Adding columns to a table by its ids.
#pragma once

#include "data/labels.h"
#include "tables/sheet.h"

// The rows of a sheet, by the id in one of its columns.
typedef struct {
    const Sheet *sheet;
    size_t column;
    Names *ids;
    size_t *first; // each id's first row
    size_t *next;  // each row's next one with the same id, or NO_ROW
} SheetIndex;

#define NO_ROW SIZE_MAX

SheetIndex index_sheet(const Sheet *sheet, size_t column);
void sheet_index_free(SheetIndex *index);

// How many of the left side's ids the right side has.
size_t count_matches(const SheetIndex *left, const SheetIndex *right);

// Every left row with the other columns of its right row, or `fill`. Where several right rows
// differ in a column, the cell is A|B.
void write_joined(Writer *out, const SheetIndex *left, const SheetIndex *right, Text fill);
// Every row with its categories as A|B. The labels are those of the index's ids.
void write_labelled(Writer *out, const SheetIndex *left, const Labels *labels);
