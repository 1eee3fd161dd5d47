// Cells that say yes or no.
#pragma once

#include "sniff/head.h"

// A number is UNSET up to 0, and any above that but 1 is a quantity.
typedef enum { FLAG_BLANK, FLAG_UNSET, FLAG_SET, FLAG_QUANTITY, NO_FLAG } Flag;

Flag flag_of(Text cell);

typedef struct {
    size_t of[NO_FLAG + 1];
} FlagCounts;

// What a column holds in the rows from `first` up to `end`.
FlagCounts count_flags(Head *head, size_t column, size_t first, size_t end);
