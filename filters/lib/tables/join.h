// Adding columns to a table by its ids.
#pragma once

#include "data/labels.h"
#include "tables/sheet.h"

// The rows of a sheet, by the id in one of its columns.
typedef struct {
    const Sheet *sheet;
    size_t column;
    Names *ids;
    uint32_t *id_of; // each row's
    size_t *first;   // each id's first row
    size_t *next;    // each row's next one with the same id, or NO_ROW
} SheetIndex;

#define NO_ROW SIZE_MAX

SheetIndex index_sheet(const Sheet *sheet, size_t column);

// A new array of each id's match among those that a file lists, or NO_NAME. Says how many have
// none. That all do is an error that names `option`, unless `may_miss`.
uint32_t *match_ids(const char *file, const Names *ids, const Names *listed, bool may_miss,
                    const char *option);

// Every left row with the other columns of its right row, or `fill`. Where several right rows
// differ in a column, the cell is A|B.
void write_joined(Writer *out, const SheetIndex *left, const SheetIndex *right,
                  const uint32_t *matches, Text fill);
// Every row with its categories as A|B. The labels are those of the index's ids.
void write_labelled(Writer *out, const SheetIndex *left, const Labels *labels);
