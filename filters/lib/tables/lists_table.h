// How many lists hold each item: any table with the columns `item` and `lists`.
#pragma once

#include "base/names.h"

// A new array, numbered as the items are; 0 for one that is not in the table.
double *read_item_lists(const char *path, const Names *items);

// A new array that marks the items in enough lists to stand in a core: 5, or fewer where that
// leaves neither `wanted` items nor a quarter of all, which is then said.
bool *may_be_core(const double *lists, size_t count, size_t wanted);
