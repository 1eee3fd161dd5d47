// Baskets of ranks, with an index from each rank to its baskets. Those that do not fit in memory
// wait in a temporary file, which is read again for each range of ranks.
#pragma once

#include "counting/lists.h"

#include <stdio.h>

enum { LONGEST_BASKET = 5000, BASKETS_AHEAD = 16 };

typedef struct {
    // A basket is `size << WEIGHT_BITS | weight`, and then its ranks in ascending order.
    uint32_t *words;
    size_t count, used, capacity, room; // baskets; words in use, allocated and allowed
    FILE *file;
    size_t sampled, longest; // so many baskets are cut to so many ranks

    // For the ranks x from `first` to `end` - 1, the baskets begin at the words places[start[x]] up
    // to places[start[x + 1] - 1]. BASKETS_AHEAD more places can be read.
    size_t first, end;
    uint32_t *start, *places;
} Baskets;

// Uses the lists up.
Baskets gather_baskets(Lists *lists, size_t ranks, size_t memory);
// Indexes the next range of ranks. After the last, it frees everything and returns false.
bool next_ranks(Baskets *baskets, size_t ranks);
