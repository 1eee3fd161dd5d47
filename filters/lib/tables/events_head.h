// What the head of a table of events tells, before any row is read.
#pragma once

#include "tables/table.h"

enum { EVENT_LIST, EVENT_ITEM, EVENT_RATING, EVENT_ORDER, EVENT_COUNT }; // the roles

// Only the first has an order that means anything.
typedef enum { EVENTS_ORDERED, EVENTS_COUNTED, EVENTS_RATED } EventsKind;

Table *open_events(const char *path, Reading how, bool may_be_empty);
EventsKind events_kind(const Table *table);
// What stands between the items of a cell, for split_cell(); NULL if each holds one. `typed` is the
// user's mark, "none" or NULL.
const char *events_item_mark(Table *table, const char *typed);

// Prints a row for each file: its kind, and its own names for the list and the item.
void describe_events(const char *const *paths, size_t count, Reading how);
