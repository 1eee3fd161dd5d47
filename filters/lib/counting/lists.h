// Events gathered into whole lists, a batch at a time, with the items that are to be counted.
#pragma once

#include "data/events.h"

typedef struct {
    bool baskets;
    bool partners;         // for count_partners(), which takes baskets of any size
    size_t min_lists, top; // 0 for no limit
    bool resample;
    size_t seed;
} ListRules;

// Is shown each list before it is counted: its records, one word each, in their order.
typedef void ListVisitor(void *context, const uint64_t *records, size_t count);

typedef struct {
    Events events; // with its items in byte order
    ListRules rules;
    // From an item's id in the records to its id among the names, and in a batch or NO_NAME.
    uint32_t *named_as, *counted_as;
    size_t *lists_with;           // each item's number of lists, if they were counted
    size_t dropped;               // items that the rules drop
    size_t list_count, row_count; // in the batches so far, without the rows of dropped items

    ListVisitor *visit; // optional
    void *context;
} Lists;

// An entry is `tag << 32 | item`, where the tag is `end << WEIGHT_BITS | weight` of its list.
// Entries that do not count are 0, as are BATCH_MARGIN more on either side. The entries of a basket
// ascend and do not repeat.
typedef struct {
    uint64_t *entries;
    size_t count;
} Batch;

enum { WEIGHT_BITS = 4, MAX_WEIGHT = (1 << WEIGHT_BITS) - 1 };

static inline uint64_t entry_weight(uint64_t entry)
{
    return entry >> 32 & MAX_WEIGHT;
}

static inline size_t entry_list_end(uint64_t entry)
{
    return entry >> (32 + WEIGHT_BITS);
}

Lists gather_lists(Events events, ListRules rules, bool count_lists_with);
// A new array of the items, from the one in most lists down, and then by name.
uint32_t *items_by_lists(const Lists *lists);
// False at the end.
bool next_batch(Lists *lists, Batch *batch);
