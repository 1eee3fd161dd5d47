// Counts over whole lists, cut to each item's strongest partners (docs/method.md). All the pairs of
// long lists are too many to write, and nearly all of them are one chance meeting.
#pragma once

#include "counting/lists.h"

typedef struct {
    Sorter *pairs;           // each with its count, in byte order
    size_t cut;              // items that have more partners than they keep
    size_t sampled, longest; // so many lists were cut to so many items
} Partners;

// How many partners each of so many items can have at a cost that the next stages hardly notice.
size_t affordable_partners(size_t items);

// Each item keeps the `most` strongest of its partners that are in more lists than it is. This uses
// the lists up.
Partners count_partners(Lists *lists, size_t most, size_t memory);
