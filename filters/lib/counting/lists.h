// Events gathered into whole lists, a batch at a time, with the items that are to be counted.
#pragma once

#include "data/events.h"

typedef struct {
    bool baskets;
    size_t min_lists, top; // 0 for no limit
    bool resample;
    uint64_t seed;
} ListRules;

typedef struct {
    Events events; // with its items in byte order
    ListRules rules;
    uint32_t *counted_as; // from an item's id in the records to its id now, or to NO_NAME
    size_t *lists_with;   // each item's number of lists, if they were counted
    size_t dropped;       // items that the rules drop
    size_t list_count;    // in the batches so far
} Lists;

// An entry is `tag << 32 | item`. All entries of a list have one tag, which no other list in the
// batch has and whose lowest bits are the list's weight. Entries that do not count are 0.
// The entries of a basket ascend and do not repeat.
typedef struct {
    uint64_t *entries;
    size_t count, lists;
} Batch;

enum { WEIGHT_BITS = 4, MAX_WEIGHT = (1 << WEIGHT_BITS) - 1 };

Lists gather_lists(Events events, ListRules rules, bool count_lists_with);
// False at the end.
bool next_batch(Lists *lists, Batch *batch);
