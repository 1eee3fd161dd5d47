// Several names in one cell: `Folk, Soul`, `Folk; Soul`, `Folk|Soul` or `['Folk', 'Soul']`.
#pragma once

#include "sniff/brackets.h"

// In place of a mark: lists as Python, R, JSON and PostgreSQL write them. An object stands for its
// "name".
#define IN_BRACKETS "[]"

// How a column's different cells hold lists: "|", ";", ",", IN_BRACKETS, or NULL if they do not.
const char *find_list_mark(const Text *cells, size_t count);
// Whether at least half of the cells that have this mark behave as lists do. For those of
// `sure_length` parts or more, it is enough that a part recurs.
bool mark_parts_lists(const Text *cells, size_t count, const char *mark, size_t sure_length);

// Visits each part of a cell. With a NULL mark the cell is its only part. False if it opens a list
// in brackets that is broken.
bool split_cell(Text cell, const char *mark, PartVisitor *visit, void *context);
