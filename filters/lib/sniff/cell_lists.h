// Several names in one cell: `Folk, Soul`, `Folk; Soul`, `Folk|Soul` or `['Folk', 'Soul']`.
#pragma once

#include "base/names.h"
#include "sniff/brackets.h"

// In place of a mark: lists as Python, R, JSON and PostgreSQL write them. An object stands for its
// "name".
#define IN_BRACKETS "[]"

#define BROKEN_LIST "the list '%.*s' is broken, or holds an object without a \"name\"; correct it"

// The mark that the user's MARK or "none" stands for.
const char *typed_mark(const char *typed);
// How a column's different cells hold lists: "|", ";", ",", " / ", IN_BRACKETS, or NULL.
const char *find_list_mark(const Names *cells);
// Whether at least half of the cells that have this mark behave as lists do. For those of
// `sure_length` parts or more, it is enough that a part recurs.
bool mark_parts_lists(const Names *cells, const char *mark, size_t sure_length);

// The same for items, which may also be numbers between spaces.
typedef struct {
    const char *mark;
    size_t lists, shortest, longest; // the cells that are lists, and the parts of any cell
} ItemLists;
#define MORE_THAN_A_NAME 2.5 // parts: `Smith, John` has two
// For want of any other sign, commas part them if there are `sure_parts` to a cell on average.
ItemLists find_item_lists(const Names *cells, double sure_parts);

// The first mark that is not part of a name, as it is in `Jazz (bop, cool)`; or NULL.
const char *find_mark(Text cell, const char *mark);
// Visits each part of a cell. With a NULL mark the cell is its only part. False if it opens a list
// in brackets that is broken.
bool split_cell(Text cell, const char *mark, PartVisitor *visit, void *context);
