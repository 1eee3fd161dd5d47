// Events as tables: `list item [rating]`, and `order` by name.
#pragma once

#include "data/events.h"
#include "sniff/reading.h"

#include <math.h>

#define HIGHEST_RATING INFINITY

typedef struct {
    bool in_order;     // the lists are sequences: an order column counts, and ratings are refused
    double min_rating; // NAN for none
    bool may_be_empty;
    size_t memory, pair_columns;
    RecordVisitor *visit; // optional
    void *context;
} EventsRequest;

// Several files are read as one.
Events read_events(const char *const *paths, size_t count, Reading how, EventsRequest request);
