// Events gathered into whole lists, a batch at a time, with the items that are to be counted.
#pragma once

#include "data/events.h"

typedef struct {
    bool baskets;
    size_t min_lists, top, max_items; // 0 for no limit; the last, of a basket's different items
    bool resample;
    size_t seed;
} ListRules;

// Is shown each list before it is counted: its records, one word each, in their order.
typedef void ListVisitor(void *context, const uint64_t *records, size_t count);

typedef enum { UNSEEN, ALONE, PAIRED } Pairing;

typedef struct {
    Events events; // with its items in byte order
    ListRules rules;
    // From an item's id in the records to its id among the names, and in a batch or NO_NAME.
    uint32_t *named_as, *counted_as;
    // Of each item, if they were surveyed: its number of lists, and a hash of their ids.
    size_t *lists_with;
    uint64_t *fingerprints;
    uint8_t *pairing;             // of each item, which whatever counts the lists fills in
    size_t dropped;               // items that the rules drop
    size_t list_count, row_count; // in the batches so far, without the rows of dropped items
    size_t too_long;              // baskets that the rules drop
    uint64_t longest;             // of those: `items << 32 | list`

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

Lists gather_lists(Events events, ListRules rules, bool survey);
// False at the end, when the records are freed.
bool next_batch(Lists *lists, Batch *batch);
