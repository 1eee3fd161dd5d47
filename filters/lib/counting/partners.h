// Counts over whole lists, cut to each item's strongest partners (docs/method.md). All the pairs of
// long lists are too many to write, and nearly all of them are one chance meeting.
#pragma once

#include "counting/lists.h"

typedef struct {
    uint64_t *records; // pairs with one count, in byte order
    size_t count;
    size_t paired, alone; // items that are in a pair, and in none
    uint32_t first_alone;
    size_t omitted; // pairs that were too weak
    size_t sampled; // lists of which only `longest` items were counted
    size_t longest;
} Partners;

// How many partners each of so many items can have at a cost that the next stages hardly notice.
size_t affordable_partners(size_t items);

// Each item keeps the `most` strongest of its partners that are in more lists than it is. This uses
// the lists up.
Partners count_partners(Lists *lists, size_t most);
