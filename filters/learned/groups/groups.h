// Groups of items that often meet, found without labels.
#pragma once

#include "learned/groups/network.h"

typedef struct {
    double resolution; // above 1 for more and smaller groups
    size_t runs, seed;
} Search;

typedef struct {
    size_t count;
    uint32_t *group_of; // for each item, or NO_NAME; the largest group is 0
    size_t dissolved;   // smaller groups than these, which were too many
} Grouping;

// An index from 0 to grouping->count, which stands for no group.
static inline size_t group_or_rest(const Grouping *grouping, size_t item)
{
    return grouping->group_of[item] == NO_NAME ? grouping->count : grouping->group_of[item];
}

// What the runs of the Louvain method agree on. Uses the network up.
Grouping find_groups(Network *network, Search search);
