// The tables that kin-cooccur can write beside the pairs, from the same reading of the events.
#pragma once

#include "counting/lists.h"
#include "tsv/writer.h"

#define ITEM_COUNTS_HEADER "item lists"
#define LIST_IDS_HEADER "list"
#define TOTALS_HEADER "lists rows items pairs"

typedef struct {
    const char *item_counts, *list_ids, *events, *totals; // paths; NULL where not wanted
    const Lists *lists;
    Writer *list_ids_out, *events_out;
    double share; // of the lists that are in the events
} Extras;

// Call these before and after the lists are counted.
void extras_open(Extras *extras, Lists *lists);
void extras_close(const Extras *extras, size_t items, size_t pairs);

// Without `lists_with` each count is NA. With `pairing`, only the items in a pair are written.
void write_item_counts(const char *path, const Names *items, const size_t *lists_with,
                       const uint8_t *pairing);
