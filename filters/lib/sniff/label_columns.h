// Where a table of labels has its categories.
#pragma once

#include "sniff/layout.h"

enum { LABEL_ITEM, LABEL_CATEGORY, LABEL_VOTES }; // the roles

// A column of 0 and 1 for each category, from `first` up to `end`, apart from the items' own.
typedef struct {
    size_t first, end;
    char **categories; // new strings, for each column up to `end`
} FlagColumns;

// Opening a table with this layout finds the flags, or else a column for the categories.
Layout labels_layout(FlagColumns *flags);
