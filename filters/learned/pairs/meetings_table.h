// The columns d0, d1 ... behind the associations of a few items, which a graph does not keep.
#pragma once

#include "data/matrix.h"
#include "tables/graph_table.h"

typedef struct Meetings Meetings;

// If it does not keep every item's, ask for some before the pairs are read, as they were typed.
Meetings *meetings_new(bool keeps_all);
void meetings_ask(Meetings *meetings, const char *typed);
// A PairRowsVisitor, whose context is the Meetings.
void gather_meetings(void *context, const Rows *rows, const PairColumns *columns,
                     const PairItems *items);

// How many such columns the pairs had.
size_t meetings_gaps(const Meetings *meetings);
// Whether they held weights, and so no counts.
bool meetings_are_weights(const Meetings *meetings);
// A new matrix of the graph's items by gaps: how often each meets this one.
Matrix meetings_of(const Meetings *meetings, const Graph *graph, size_t item);
