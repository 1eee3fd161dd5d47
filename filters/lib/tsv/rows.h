// Rows of cells, as the reader hands them out.
#pragma once

#include "base/text.h"

#include <stdint.h>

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
