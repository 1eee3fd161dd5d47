// What the head of a table of events tells, before any row is read.
#pragma once

#include "data/events.h"
#include "sniff/events.h"
#include "tables/table.h"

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

// Fails if the table cannot give what is requested. Without a request any kind will do.
Table *open_events(const char *path, Reading how, const EventsRequest *request, EventsShape *shape);
// Fails if this row is a header, as where files of two layouts were put together.
void refuse_second_header(const Rows *rows, size_t row);

// Prints a row for each file: its kind, and its own names for the list and the item.
void describe_events(const char *const *paths, size_t count, Reading how);
