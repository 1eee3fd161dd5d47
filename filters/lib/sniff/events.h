// What the head of a table of events tells beyond its columns.
#pragma once

#include "sniff/layout.h"

enum { EVENT_LIST, EVENT_ITEM, EVENT_RATING, EVENT_ORDER, EVENT_COUNT }; // the roles

typedef struct {
    // Only the first has an order that means anything.
    enum { EVENTS_ORDERED, EVENTS_COUNTED, EVENTS_RATED } kind;
    const char *item_mark; // between the items of a cell, for split_cell(); or NULL
    size_t presence;       // the column in which 0 or less says "not this", or NO_COLUMN
    bool is_grid;          // each list has a row for each item, so a blank there says it too
} EventsShape;

// Opening a table with this layout fills in the shape.
Layout events_layout(EventsShape *shape);
