// Labels as a column of 0 and 1 for each category.
#pragma once

#include "tsv/reader.h"

// The columns from `first` up to `end`, apart from the items' own.
typedef struct {
    size_t first, end;
    bool first_row_names; // a header that was taken for data, as it holds a number or an item
} Flags;

// From the first column of flags in these rows to the last. None unless there are two.
Flags find_flags(const Rows *sample, size_t item_column);
// The category that a column stands for: its name, or without a header its number. A new string.
char *flag_category(const Rows *sample, Flags flags, size_t column);
// A cell that is no flag is an error.
bool flag_is_set(const Rows *rows, size_t row, size_t column);
