// The counts behind the associations of a few items, which a graph does not keep.
#pragma once

#include "base/limits.h"
#include "tables/graph_table.h"

typedef struct Meetings Meetings;

// Column dK is at_gap[K]; a table with one `count` has only the total.
typedef struct {
    double total, at_gap[MAX_GAPS + 1];
} MeetingCounts;

Meetings *meetings_new(void);
// Asks for an item, as it was typed, before the pairs are read.
void meetings_ask(Meetings *meetings, const char *typed);
// A PairRowsVisitor, whose context is the Meetings.
void gather_meetings(void *context, const Rows *rows, const PairColumns *columns,
                     const PairItems *items);

// How many columns d0, d1 ... the pairs had.
size_t meetings_gaps(const Meetings *meetings);
// Of an item that was asked for and another or, if `other` is empty, all others. The total is NAN
// where the pairs hold weights.
MeetingCounts meetings_of(const Meetings *meetings, Text item, Text other);
