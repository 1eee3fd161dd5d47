// What the head of a table of events tells, before any row is read.
#pragma once

#include "sniff/events.h"
#include "tables/table.h"

Table *open_events(const char *path, Reading how, bool may_be_empty, EventsShape *shape);

// Prints a row for each file: its kind, and its own names for the list and the item.
void describe_events(const char *const *paths, size_t count, Reading how);
