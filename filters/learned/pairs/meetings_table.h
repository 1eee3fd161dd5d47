// The columns d0, d1 ... behind the associations of a few items, which a graph does not keep.
#pragma once

#include "data/matrix.h"
#include "tables/graph_table.h"

// Starts with only the first two set.
typedef struct {
    Names *asked; // as name_key() has them, since the item meant is known only once all items are
    bool keeps_all;
    bool are_weights;      // the pairs held weights, and so no counts
    size_t gaps;           // how many such columns they had
    struct MetItem *items; // by the reader's ids
    uint64_t *records;     // as in data/pairs.h, with the reader's ids
    size_t item_count, item_capacity, words, word_capacity;
} Meetings;

// If it does not keep every item's, ask for some before the pairs are read, as they were typed.
void meetings_ask(Meetings *meetings, const char *typed);
// A PairRowsVisitor, whose context is the Meetings.
void gather_meetings(void *context, const Rows *rows, const PairColumns *columns,
                     const PairItems *items);

// A new matrix of the graph's items by gaps: how often each meets this one.
Matrix meetings_of(const Meetings *meetings, const Graph *graph, size_t item);
